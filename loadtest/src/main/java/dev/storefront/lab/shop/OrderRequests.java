package dev.storefront.lab.shop;

import static dev.storefront.lab.shop.ShopClient.createGetRequest;
import static dev.storefront.lab.shop.ShopClient.createJsonRequest;

import dev.storefront.lab.workload.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The timed requests for quotes and orders, each with a small cart and with the largest one. */
final class OrderRequests {
    private static final int SMALL_LINE_COUNT = 2;
    private static final int MAX_LINE_COUNT = 500;

    private final ShopClient shop;
    private final GeneratedCatalog catalog;
    private final Random random = new Random(1);
    private final Map<Integer, Request> reusedOrderByLineCount = new HashMap<>();
    private int orderCount;

    OrderRequests(ShopClient shop, GeneratedCatalog catalog) {
        this.shop = shop;
        this.catalog = catalog;
    }

    List<RequestCase> createCases() {
        var cases = new ArrayList<>(createCartCases(SMALL_LINE_COUNT));
        cases.add(new RequestCase(
                "GET /admin/orders",
                "a status with no orders",
                () -> createGetRequest("/admin/orders?status=expired")));
        cases.add(new RequestCase(
                "GET /admin/orders",
                "100 paid orders of 2 lines",
                () -> createGetRequest("/admin/orders?status=paid&limit=100")));
        createCartCases(MAX_LINE_COUNT).stream()
                .map(RequestCase::withFewerSamples)
                .forEach(cases::add);
        return cases;
    }

    private List<RequestCase> createCartCases(int lineCount) {
        String label = lineCount + " lines";
        Supplier<Request> newOrder = () -> createOrderRequest(lineCount);
        Supplier<Request> reusedOrder =
                () -> reusedOrderByLineCount.computeIfAbsent(lineCount, this::createOrderRequest);
        var cases = new ArrayList<>(List.of(
                new RequestCase(
                        "POST /cart/checkout",
                        label,
                        () -> createJsonRequest("POST", "/cart/checkout", Map.of("items", pickItems(lineCount)))),
                new RequestCase("POST /orders", label, newOrder),
                new RequestCase("POST /orders", label + ", replayed", reusedOrder),
                new RequestCase(
                        "GET /orders/{id}", label, () -> createGetRequest("/orders/" + placeOrder(reusedOrder))),
                new RequestCase(
                        "GET /admin/orders", "20 orders of " + label, () -> createGetRequest("/admin/orders"))));
        for (String path : List.of("/orders/{id}/cancel", "/admin/orders/{id}/paid", "/admin/orders/{id}/cancel")) {
            cases.add(new RequestCase(
                    "POST " + path, label, () -> Request.post("shop", path.replace("{id}", placeOrder(newOrder)), "")));
        }
        return cases;
    }

    /** Returns the order's id. */
    private String placeOrder(Supplier<Request> order) {
        return shop.sendForJson(order.get()).required("id").asString();
    }

    private Request createOrderRequest(int lineCount) {
        String customer = "customer-" + orderCount++;
        Map<String, ?> order = Map.of("items", pickItems(lineCount), "email", customer + "@example.com");
        String body = createJsonRequest("POST", "/orders", order).body();
        return new Request("shop", "POST", "/orders", Map.of("Idempotency-Key", customer), body);
    }

    private List<?> pickItems(int lineCount) {
        return Stream.generate(() -> catalog.pickSku(random))
                .distinct()
                .limit(lineCount)
                .map(sku -> Map.of("sku", sku, "qty", 1))
                .toList();
    }
}
