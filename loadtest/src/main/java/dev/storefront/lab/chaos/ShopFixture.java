package dev.storefront.lab.chaos;

import dev.storefront.launcher.Project;
import dev.storefront.launcher.Sql;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A real shop with default settings, on its own database and instance, and the requests of its ordinary customers. */
final class ShopFixture implements AutoCloseable {
    static final int STOCK_PER_PRODUCT = 1000;

    private static final int READS_PER_SECOND = 20;
    private static final int ORDERS_PER_SECOND = 10;
    private static final Duration RETRY_DELAY = Duration.ofSeconds(2);
    private static final double MIN_SUCCESS_FRACTION = 0.9;

    final ServiceInstance instance;
    private final ValidatingClient client;
    private final int productCount;
    private final AtomicInteger orderCount = new AtomicInteger();

    ShopFixture(ChaosTestEnvironment testEnvironment, int productCount) {
        this.productCount = productCount;
        client = testEnvironment.client;
        Sql.execute(testEnvironment.stack.getPostgres().getUrl(), "create database shop");
        String databaseUrl = testEnvironment.stack.getPostgres().getUrl("shop");
        Project.createScriptSpec("storefront", "migrate")
                .withEnvironment(Map.of("DATABASE_URL", databaseUrl, "DEMO_PRODUCTS", "0"))
                .withLogFile(testEnvironment.stack.getLogFile("migrate-shop"))
                .run();
        Sql.execute(databaseUrl, """
            insert into products (sku, name, description, price_cents, popularity)
            select 'SKU-' || i, 'Product ' || words, 'Described as ' || words, 100 + i %% 9900, i %% 1009
            from generate_series(1, %d) i,
                 lateral (select regexp_replace(translate(md5(i::text), '0123456789', 'ghijklmnop'), '(....)', '\\1 ', 'g')) w (words);
            insert into stock select id, %d from products;
            analyze products, stock""".formatted(productCount, STOCK_PER_PRODUCT));
        instance = testEnvironment.startInstance(
                "java", "shop", Map.of("DATABASE_URL", databaseUrl, "UPSTREAM_URL", "", "INVENTORY_URL", ""));
    }

    /** Reads products and places orders for the fault duration, and expects 9 of 10 of each to succeed in time. */
    void expectOrdinaryService(FaultExperiment experiment) {
        List<CompletableFuture<Boolean>> reads = new ArrayList<>();
        List<CompletableFuture<Boolean>> orders = new ArrayList<>();
        Random random = new Random(orderCount.get());
        LoadScheduler.runAtRate(READS_PER_SECOND, experiment.limits.faultDuration(), iteration -> {
            // Among the first 1,000 products, which the stock hoarding client also orders.
            int productId = 1 + random.nextInt(Math.min(productCount, 1000));
            reads.add(isSuccessful(
                    experiment, HttpRequest.newBuilder(URI.create(instance.getUrl() + "/products/" + productId))));
            if (iteration % (READS_PER_SECOND / ORDERS_PER_SECOND) == 0) {
                String email = "customer-" + orderCount.get() + "@example.com";
                orders.add(isSuccessful(experiment, createOrderRequest(email, formatItem(productId, 1))));
            }
        });
        expectMostSucceed(experiment, "reads", reads);
        expectMostSucceed(experiment, "orders", orders);

        experiment.expect(instance.getProcess().isAlive(), "the shop's process exited");
        instance.readNewLogLines().stream()
                .filter(line -> line.contains(" ERROR ") || line.contains("OutOfMemoryError"))
                .limit(1)
                .forEach(line -> experiment.expect(false, line));
        if (instance.getProcess().isAlive()) {
            long mib = instance.readResidentMib();
            experiment.expect(mib <= ExperimentLimits.MAX_MEMORY_MIB, "the shop's memory is " + mib + " MiB");
            experiment.addDiagnostic(mib + " MiB");
        }
    }

    static String formatItem(int productId, int quantity) {
        return "{\"sku\":\"SKU-" + productId + "\",\"qty\":" + quantity + "}";
    }

    HttpRequest.Builder createOrderRequest(String email, String items) {
        return HttpRequest.newBuilder(URI.create(instance.getUrl() + "/orders"))
                .header("Idempotency-Key", "order-" + orderCount.incrementAndGet())
                .POST(BodyPublishers.ofString("{\"email\":\"" + email + "\",\"items\":[" + items + "]}"));
    }

    private CompletableFuture<Boolean> isSuccessful(FaultExperiment experiment, HttpRequest.Builder request) {
        return sendUntilDeadline(
                request, System.nanoTime() + experiment.limits.maxLatency().toNanos());
    }

    /** Retries a 503 only if the limit leaves time after {@link #RETRY_DELAY}, which the default limit never does. */
    private CompletableFuture<Boolean> sendUntilDeadline(HttpRequest.Builder request, long deadlineNanos) {
        return client.sendForStatus(request).thenCompose(status -> {
            long remainingNanos = deadlineNanos - System.nanoTime();
            if (status != 503 || remainingNanos <= RETRY_DELAY.toNanos()) {
                return CompletableFuture.completedFuture(status / 100 == 2 && remainingNanos > 0);
            }
            return CompletableFuture.runAsync(
                            () -> {}, CompletableFuture.delayedExecutor(RETRY_DELAY.toNanos(), TimeUnit.NANOSECONDS))
                    .thenCompose(_ -> sendUntilDeadline(request, deadlineNanos));
        });
    }

    private static void expectMostSucceed(
            FaultExperiment experiment, String kind, List<CompletableFuture<Boolean>> results) {
        long successCount = results.stream().filter(CompletableFuture::join).count();
        String summary = successCount + "/" + results.size() + " " + kind;
        experiment.expect(
                successCount > 0 && successCount >= MIN_SUCCESS_FRACTION * results.size(),
                "only " + summary + " succeeded in time");
        experiment.addDiagnostic(summary);
    }

    @Override
    public void close() {
        instance.getProcess().kill();
        instance.close();
    }
}
