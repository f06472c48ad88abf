/** {@code POST /reports/revenue}, which measures JSON parsing. It is served only with the demo catalog. */
package dev.storefront.api.benchmark.revenue;
