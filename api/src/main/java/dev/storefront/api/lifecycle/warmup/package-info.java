/** Makes the JIT compile the busiest routes before the first customer request. */
package dev.storefront.api.lifecycle.warmup;
