/** Rules for text from clients. */
package dev.storefront.api.text;
