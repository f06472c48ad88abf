/** Liveness and readiness probes. */
package dev.storefront.api.health;
