/** Stock levels. */
package dev.storefront.store.inventory;
