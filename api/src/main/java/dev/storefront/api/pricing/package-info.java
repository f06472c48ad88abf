/** The one calculation of totals and tax, for quotes and orders. */
package dev.storefront.api.pricing;
