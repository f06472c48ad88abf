/** The requests and payloads that parity and the benchmarks share. */
package dev.storefront.lab.workload;
