/**
 * Bulk catalog import and export over blocking JDBC. An import is one transaction: rows are copied to a
 * temporary table, matched to products, validated and written by the scripts in {@code db/import}.
 */
package dev.storefront.store.transfer;
