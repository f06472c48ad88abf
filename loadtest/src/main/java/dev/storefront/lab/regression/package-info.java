/** Benchmarks the working tree against another commit, for use as a CI gate. */
package dev.storefront.lab.regression;
