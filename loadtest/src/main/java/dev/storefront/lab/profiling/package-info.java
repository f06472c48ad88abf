/** Records a target's CPU profile with its runtime's usual profiler, and renders it as a flame graph. */
package dev.storefront.lab.profiling;
