/**
 * Runs and monitors targets as local processes, as containers, or as an external server at a URL. Parity and the
 * benchmark depend only on {@link dev.storefront.lab.environment.TestEnvironment}.
 */
package dev.storefront.lab.environment;
