/** The service: one package for each feature. {@code cli.StorefrontCommand} has the {@code main} method. */
package dev.storefront.api;
