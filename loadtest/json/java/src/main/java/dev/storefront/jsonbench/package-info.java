/** {@code make bench-json}. A module of its own, so that JMH stays out of the service and the service out of the lab. */
package dev.storefront.jsonbench;
