/**
 * Postgres access, with one subpackage per feature. Requests use {@link dev.storefront.store.Database}, which never
 * blocks. JDBC is only for work that may block: migrations, imports and exports.
 */
package dev.storefront.store;
