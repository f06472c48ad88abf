/**
 * Catalog CSV formats. {@link dev.storefront.api.catalog.csv.CatalogReader} parses a Shopify, WooCommerce or plain file
 * as a stream of rows, and {@link dev.storefront.api.catalog.csv.CatalogWriter} writes the plain format.
 */
package dev.storefront.api.catalog.csv;
