/** The commands of {@code bin/storefront}. */
package dev.storefront.api.cli;
