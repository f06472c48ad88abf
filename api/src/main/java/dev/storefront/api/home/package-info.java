/** The home page. */
package dev.storefront.api.home;
