/** Orders. This package validates and prices them; the atomic steps are SQL functions behind {@code OrderRepository}. */
package dev.storefront.api.order;
