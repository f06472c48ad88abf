/** Exposes the store module's connection pool and repositories as beans. */
package dev.storefront.api.database;
