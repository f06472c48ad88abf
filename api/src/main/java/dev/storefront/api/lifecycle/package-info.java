/** Startup, readiness, shutdown and heap management. */
package dev.storefront.api.lifecycle;
