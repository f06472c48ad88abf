/** Stock levels. */
package dev.storefront.api.inventory;
