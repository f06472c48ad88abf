/** The Netty event loops that the server and all clients share. */
package dev.storefront.api.eventloop;
