/** Student's t estimates from the repeats of a benchmark. */
package dev.storefront.lab.statistics;
