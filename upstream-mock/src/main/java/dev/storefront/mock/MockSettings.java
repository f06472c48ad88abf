package dev.storefront.mock;

import dev.storefront.store.DatabaseUrl;
import java.util.Map;

record MockSettings(String host, int port, int grpcPort, DatabaseUrl database, int latencyMs, int jitterMs) {
    private static final int MAX_PORT = 65_535;
    private static final int MAX_DELAY_MS = 600_000;

    static MockSettings fromEnvironment(Map<String, String> env) {
        String database = readText(env, "DATABASE_URL", "");
        if (database.isEmpty()) {
            throw new IllegalArgumentException("DATABASE_URL is not set; expected postgres://user:password@host/db");
        }
        return new MockSettings(
                readText(env, "HOST", "127.0.0.1"),
                readInteger(env, "PORT", 9000, MAX_PORT),
                readInteger(env, "GRPC_PORT", 9090, MAX_PORT),
                DatabaseUrl.parse(database),
                readInteger(env, "LATENCY_MS", 30, MAX_DELAY_MS),
                readInteger(env, "JITTER_MS", 10, MAX_DELAY_MS));
    }

    private static String readText(Map<String, String> env, String name, String defaultValue) {
        String value = env.getOrDefault(name, "");
        return value.isEmpty() ? defaultValue : value;
    }

    private static int readInteger(Map<String, String> env, String name, int defaultValue, int maxValue) {
        String value = readText(env, name, Integer.toString(defaultValue));
        if (!value.matches("[0-9]{1,9}") || Integer.parseInt(value) > maxValue) {
            throw new IllegalArgumentException(
                    "%s is \"%s\"; expected an integer from 0 to %d".formatted(name, value, maxValue));
        }
        return Integer.parseInt(value);
    }
}
