package dev.storefront.lab.shop;

/** The latency and mean CPU time of one case of a route or command. {@code cpuMillis} is NaN if not measured. */
record Timing(String operation, String label, int sampleCount, double p50Millis, double p99Millis, double cpuMillis) {}
