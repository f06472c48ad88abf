/**
 * Simulates a search vendor, a tax service and a warehouse. It shares the machine with the service being
 * measured, so it minimizes CPU use: one event loop serves HTTP and gRPC and runs every timer, and all state
 * except the search index is confined to that loop. The entry point is {@link dev.storefront.mock.UpstreamMock}.
 */
package dev.storefront.mock;
