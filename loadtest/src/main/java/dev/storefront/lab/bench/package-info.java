/** The benchmark: plans the cases, runs k6 or wrk against one target at a time, and stores the measurements. */
package dev.storefront.lab.bench;
