/** Carts and quotes. */
package dev.storefront.api.cart;
