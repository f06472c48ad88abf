/** The API's JSON dialect. */
package dev.storefront.api.json;
