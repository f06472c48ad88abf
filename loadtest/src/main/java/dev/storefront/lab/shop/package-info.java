/** {@code make bench-shop}: times every route and command of a small and a large shop. */
package dev.storefront.lab.shop;
