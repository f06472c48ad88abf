/**
 * Postgres, Redis and the mock upstream as child processes on loopback, for {@code make run}, the lab and the tests.
 *
 * <p>Tests share the servers of {@link dev.storefront.launcher.TestServers}. A test that injects faults starts its own
 * {@link dev.storefront.launcher.LocalPostgres} or {@link dev.storefront.launcher.LocalRedis}.
 */
package dev.storefront.launcher;
