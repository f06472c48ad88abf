/** The shop's stored metadata and currency. */
package dev.storefront.store.shop;
