/** The Prometheus registry and its route. Each feature registers its own meters. */
package dev.storefront.api.metrics;
