/**
 * Stored benchmark results and their validation. Runs contain only raw measurements, so reports and comparisons can be
 * regenerated from a result directory alone.
 */
package dev.storefront.lab.result;
