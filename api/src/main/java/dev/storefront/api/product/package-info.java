/** Product details and lists. */
package dev.storefront.api.product;
