/** Orders, their status transitions and their stock reservations. */
package dev.storefront.store.order;
