package dev.storefront.lab.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** The body of the revenue benchmark: the same orders on every machine and in every run. */
public final class RevenuePayload {
    private static final List<String> CATEGORIES = List.of("electronics", "home", "toys", "books");

    private record Order(int id, String category, long qty, long priceCents, long customer) {
        String toJson() {
            return String.format(
                    Locale.ROOT,
                    "{\"id\":\"ord-%06d\",\"customer\":\"cust-%04d\",\"category\":\"%s\",\"qty\":%d,\"unit_price\":%d.%02d}",
                    id,
                    customer,
                    category,
                    qty,
                    priceCents / 100,
                    priceCents % 100);
        }
    }

    private RevenuePayload() {}

    /** Returns a compact JSON array of {@code orderCount} orders. */
    public static byte[] generateJson(int orderCount) {
        return generateOrders(orderCount).stream()
                .map(Order::toJson)
                .collect(joining(",", "[", "]"))
                .getBytes(UTF_8);
    }

    /** Returns the revenue of {@link #generateJson} for the same {@code orderCount}. */
    public static long computeRevenueCents(int orderCount) {
        return generateOrders(orderCount).stream()
                .mapToLong(order -> order.qty() * order.priceCents())
                .sum();
    }

    private static List<Order> generateOrders(int count) {
        var splitMix64 = new SplittableRandom(42);
        var orders = new ArrayList<Order>(count);
        for (int id = 0; id < count; id++) {
            String category = CATEGORIES.get((int) nextBounded(splitMix64, CATEGORIES.size()));
            long qty = 1 + nextBounded(splitMix64, 9);
            long priceCents = 99 + nextBounded(splitMix64, 9900);
            orders.add(new Order(id, category, qty, priceCents, nextBounded(splitMix64, 10_000)));
        }
        return orders;
    }

    private static long nextBounded(SplittableRandom random, long bound) {
        return Long.remainderUnsigned(random.nextLong(), bound);
    }
}
