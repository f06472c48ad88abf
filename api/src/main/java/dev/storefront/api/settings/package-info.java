/** Reads and validates environment variables for each feature's {@code @ConfigurationProperties}. */
package dev.storefront.api.settings;
