package dev.storefront.jsonbench;

import dev.storefront.lab.workload.RevenuePayload;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

record Payload(String name, ByteBuffer json, long cents) {
    private static final int DEFAULT_ORDER_COUNT = 200;
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    static List<Payload> createAll() {
        List<Map<String, Object>> orders =
                JSON.readValue(RevenuePayload.generateJson(DEFAULT_ORDER_COUNT), new TypeReference<>() {});
        Random random = new Random(42);
        List<Map<String, Object>> reordered =
                orders.stream().map(order -> shuffleFields(order, random)).toList();
        return List.of(
                of("200 orders", RevenuePayload.generateJson(DEFAULT_ORDER_COUNT), DEFAULT_ORDER_COUNT),
                of("2 orders", RevenuePayload.generateJson(2), 2),
                of("200,000 orders", RevenuePayload.generateJson(200_000), 200_000),
                of("200, keys shuffled in each", JSON.writeValueAsBytes(reordered), DEFAULT_ORDER_COUNT),
                of(
                        "200, pretty-printed",
                        JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(orders),
                        DEFAULT_ORDER_COUNT));
    }

    private static Payload of(String name, byte[] json, int orderCount) {
        return new Payload(name, ByteBuffer.wrap(json), RevenuePayload.computeRevenueCents(orderCount));
    }

    private static Map<String, Object> shuffleFields(Map<String, Object> order, Random random) {
        List<Map.Entry<String, Object>> fields = new ArrayList<>(order.entrySet());
        Collections.shuffle(fields, random);
        Map<String, Object> shuffled = new LinkedHashMap<>();
        fields.forEach(field -> shuffled.put(field.getKey(), field.getValue()));
        return shuffled;
    }
}
