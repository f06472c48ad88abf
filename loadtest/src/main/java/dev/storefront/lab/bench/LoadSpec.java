package dev.storefront.lab.bench;

import dev.storefront.lab.result.BenchmarkCase;

/** The load to generate: a benchmark case, the target's URL and the seed of the requests. */
record LoadSpec(String url, BenchmarkCase benchmarkCase, int productCount, double skew, int seed) {}
