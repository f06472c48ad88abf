/** Full-text product search in Postgres. */
package dev.storefront.store.search;
