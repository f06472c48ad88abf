/** {@code make bench-orders}: the service's order throughput, relative to Postgres alone. */
package dev.storefront.lab.orders;
