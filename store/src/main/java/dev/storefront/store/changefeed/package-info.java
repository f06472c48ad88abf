/** The log of catalog changes that drives cache invalidation. */
package dev.storefront.store.changefeed;
