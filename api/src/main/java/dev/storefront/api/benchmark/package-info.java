/** The two benchmark workloads that are not part of a shop. Nothing depends on this package. */
package dev.storefront.api.benchmark;
