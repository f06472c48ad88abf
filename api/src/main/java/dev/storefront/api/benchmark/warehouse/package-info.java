/**
 * {@code POST /v1/processorder}, which measures an internal RPC: it reserves an order's items at an external warehouse
 * over gRPC and stores nothing. Its beans exist only when {@code INVENTORY_URL} is set, so a shop never loads gRPC.
 */
package dev.storefront.api.benchmark.warehouse;
