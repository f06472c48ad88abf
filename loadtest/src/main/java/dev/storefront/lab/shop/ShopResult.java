package dev.storefront.lab.shop;

import java.util.List;

/** The measurements of one shop. {@code peakMib} is the service's peak resident memory until the export has ended. */
record ShopResult(int rowCount, int reportRunCount, double peakMib, List<Timing> timings) {}
