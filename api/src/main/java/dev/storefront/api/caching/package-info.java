/** Connects the change feed to the cache tiers. */
package dev.storefront.api.caching;
