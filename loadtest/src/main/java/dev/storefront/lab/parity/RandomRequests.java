package dev.storefront.lab.parity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.storefront.lab.workload.Request;
import dev.storefront.lab.workload.ScenarioMix;
import dev.storefront.lab.workload.ScenarioRequestGenerator;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Seeded valid and invalid requests without side effects. Each request's endpoint determines its workload. */
final class RandomRequests {
    private static final List<String> TEXT_FRAGMENTS =
            List.of("oak", "LAMP", " ", "+", "&", "%", "é", "ß", "İ", "急", "🫖", "\"", "\\", "<", "/", "'", "\t", "7");
    private static final List<String> EDGE_CASE_VALUES =
            List.of("0", "-1", "10001", "1.5", "\"2\"", "null", "true", "[]");

    private final SplittableRandom random;
    private final int productCount;

    private RandomRequests(long seed, int productCount) {
        this.random = new SplittableRandom(seed);
        this.productCount = productCount;
    }

    static List<Request> generate(long seed, int productCount) {
        var generator = new RandomRequests(seed, productCount);
        var mixed = new ScenarioRequestGenerator("mixed", productCount, 0, seed);
        var requests = new ArrayList<Request>();
        for (int round = 0; round < 50; round++) {
            requests.addAll(mixed.generate(3));
            requests.addAll(List.of(
                    generator.createListRequest(),
                    generator.createSearchRequest(),
                    generator.createCheckoutRequest(),
                    generator.createRevenueRequest(),
                    generator.createOrderRequest(round)));
        }
        requests.add(new ScenarioRequestGenerator("revenue", productCount, 0, seed).nextRequest());
        return requests;
    }

    private Request createListRequest() {
        return Request.get(
                "list",
                "/products?limit=" + random.nextInt(110) + "&cursor=" + Math.max(0, productCount - random.nextInt(400))
                        + "&category=" + (random.nextBoolean() ? pickRandom(ScenarioMix.DEFAULT.categories()) : ""));
    }

    private Request createSearchRequest() {
        return Request.get("search", "/search?q=" + URLEncoder.encode(generateText(), UTF_8));
    }

    private Request createCheckoutRequest() {
        String items = generateArray(
                8,
                index -> String.format(
                        Locale.ROOT,
                        "{\"qty\":%s,\"sku\":\"SKU-%06d\"}",
                        generateQuantity(6000),
                        random.nextInt(Math.min(productCount, 40) + 1)));
        String region = pickRandom(List.of("\"UK\"", "\"DE\"", "\"IE\"", "null", toJsonString(generateText())));
        return Request.post("checkout", "/cart/checkout", "{\"region\":" + region + ",\"items\":" + items + "}");
    }

    private Request createRevenueRequest() {
        String orders = generateArray(
                8,
                index -> "{\"note\":" + toJsonString(generateText()) + ",\"unit_price\":" + generatePrice()
                        + ",\"qty\":" + generateQuantity(999) + "}");
        return Request.post("revenue", "/reports/revenue", orders);
    }

    private Request createOrderRequest(int number) {
        String items = generateArray(
                4,
                index -> "{\"item_id\":\"" + index + "\",\"sku\":"
                        + toJsonString("none" + generateText().strip()) + ",\"quantity\":" + generateQuantity(99)
                        + ",\"unit_price\":" + generatePrice() + "}");
        return new Request(
                "processorder",
                "POST",
                "/v1/processorder",
                Map.of("X-Request-Id", "random-" + number),
                "{\"items\":" + items + "}");
    }

    private String generateQuantity(int max) {
        return random.nextInt(20) == 0 ? pickRandom(EDGE_CASE_VALUES) : Integer.toString(1 + random.nextInt(max));
    }

    private String generatePrice() {
        return BigDecimal.valueOf(random.nextLong(100_000_000), random.nextInt(-1, 7))
                .toString();
    }

    private String generateArray(int max, IntFunction<String> element) {
        return IntStream.rangeClosed(0, random.nextInt(max)).mapToObj(element).collect(joining(",", "[", "]"));
    }

    private String generateText() {
        return Stream.generate(() -> pickRandom(TEXT_FRAGMENTS))
                .limit(random.nextInt(6))
                .collect(joining());
    }

    private static String toJsonString(String text) {
        return JsonMapper.shared().writeValueAsString(text);
    }

    private String pickRandom(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
