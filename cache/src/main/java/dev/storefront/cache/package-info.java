/**
 * Two cache tiers that invalidate by version and never by deletion. Each entry has the catalog version at which it was
 * loaded, and every read checks with {@link dev.storefront.cache.CatalogVersionTracker} whether its invalidation key
 * has changed since. A slow writer can therefore store a stale entry, but that entry is never served.
 *
 * <p>{@link dev.storefront.cache.LocalCache} is the in-process tier and {@link dev.storefront.cache.RedisCache} is the
 * shared tier. Callers compose them.
 */
package dev.storefront.cache;
