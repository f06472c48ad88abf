/**
 * An optional accelerator that calls {@code @FastPath} controller methods directly from Netty's HTTP codec. Nothing
 * depends on this package: without it, WebFlux serves every request.
 */
package dev.storefront.api.web.fastpath;
