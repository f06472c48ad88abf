/** The HTTP client for the search vendor and the tax service. */
package dev.storefront.api.httpclient;
