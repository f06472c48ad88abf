/** The shop's currency, tax and time zone settings. */
package dev.storefront.api.shop;
