package dev.storefront.api.order;

import dev.storefront.api.pricing.Quote;
import dev.storefront.api.web.AdminAuthenticationFilter;
import dev.storefront.api.web.ClientAddressResolver;
import dev.storefront.api.web.Responses;
import dev.storefront.store.order.OrderTransition;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
class OrderController {
    private final OrderService orders;
    private final AdminAuthenticationFilter adminAuthentication;
    private final ClientAddressResolver clientAddresses;

    OrderController(
            OrderService orders, AdminAuthenticationFilter adminAuthentication, ClientAddressResolver clientAddresses) {
        this.orders = orders;
        this.adminAuthentication = adminAuthentication;
        this.clientAddresses = clientAddresses;
    }

    @PostMapping("/orders")
    Mono<ResponseEntity<OrderView>> placeOrder(
            @RequestHeader("Idempotency-Key") @Nullable String idempotencyKey,
            @RequestBody OrderRequest request,
            ServerHttpRequest httpRequest) {
        Requester requester = new Requester(
                adminAuthentication.isAuthenticated(httpRequest.getHeaders().getFirst(HttpHeaders.AUTHORIZATION)),
                clientAddresses.resolveAddress(httpRequest));
        return orders.placeOrder(request.toNewOrder(idempotencyKey), requester).map(order -> {
            ResponseEntity.BodyBuilder response =
                    ResponseEntity.created(URI.create("/orders/" + order.id())).cacheControl(CacheControl.noStore());
            if (order.replayed()) {
                response.header("Idempotent-Replayed", "true");
            }
            return response.body(
                    new OrderView(order.id(), order.status().getWireName(), Quote.forCustomer(order.totals())));
        });
    }

    @GetMapping("/orders/{id}")
    Mono<ResponseEntity<OrderView>> getOrder(@PathVariable String id) {
        return orders.getOrder(OrderView.parseId(id)).map(OrderView::fromOrder).map(Responses::uncached);
    }

    @PostMapping("/orders/{id}/cancel")
    Mono<ResponseEntity<OrderView>> cancelOrder(@PathVariable String id) {
        return orders.applyTransition(OrderView.parseId(id), OrderTransition.CANCEL_BY_CUSTOMER)
                .map(OrderView::fromOrder)
                .map(Responses::uncached);
    }
}
