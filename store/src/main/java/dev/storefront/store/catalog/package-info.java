/** Writes to products and the banner: admin edits and scheduled sales. */
package dev.storefront.store.catalog;
