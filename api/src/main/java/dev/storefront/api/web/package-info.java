/** What all routes share: filters, error mapping, body limits and the server's configuration. */
package dev.storefront.api.web;
