/** Read access to published products. */
package dev.storefront.store.product;
