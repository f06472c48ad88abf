/**
 * Backup and restore without pg_dump. A backup contains data only; a restore creates the schema from the migrations.
 * Blocking, and not for the serving process.
 */
package dev.storefront.store.backup;
