/** Schema migrations. The only package that loads Flyway, so the serving process must not reference it. */
package dev.storefront.store.schema;
