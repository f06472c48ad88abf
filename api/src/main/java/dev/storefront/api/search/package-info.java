/** Search, by the upstream vendor or in Postgres. */
package dev.storefront.api.search;
