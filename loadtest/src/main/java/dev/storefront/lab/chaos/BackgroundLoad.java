package dev.storefront.lab.chaos;

import dev.storefront.lab.chaos.ExpectedCatalog.Product;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The mixed load at a fixed arrival rate, while prices change through plain SQL and the admin route. */
final class BackgroundLoad implements AutoCloseable {
    private static final Duration PRICE_CHANGE_INTERVAL = Duration.ofMillis(100);

    private final ChaosTestEnvironment testEnvironment;
    private final Queue<CompletableFuture<RequestResult>> pendingResults = new ConcurrentLinkedQueue<>();
    private final AtomicInteger priceChangeCount = new AtomicInteger();
    private final List<Thread> threads;
    private volatile boolean running = true;
    private @Nullable Connection connection;

    BackgroundLoad(ChaosTestEnvironment testEnvironment, int rate) {
        this.testEnvironment = testEnvironment;
        threads = List.of(
                LoadScheduler.startThread(
                        "requests", () -> LoadScheduler.runAtRate(rate, () -> running, this::sendRequest)),
                LoadScheduler.startThread("price changes", this::changePrices));
    }

    /** Waits for every request sent so far, and returns each result exactly once. */
    List<RequestResult> drainResults() {
        for (Thread thread : threads) {
            if (!thread.isAlive()) { // An experiment without load or price changes would pass trivially.
                throw new LauncherException("the background thread \"" + thread.getName() + "\" has terminated");
            }
        }
        var results = new ArrayList<RequestResult>();
        for (int remainingCount = pendingResults.size(); remainingCount > 0; remainingCount--) {
            results.add(pendingResults.remove().join());
        }
        return results;
    }

    /** Returns the number of price changes committed since the previous call. */
    int drainPriceChangeCount() {
        return priceChangeCount.getAndSet(0);
    }

    private void sendRequest(int iteration) {
        pendingResults.add(testEnvironment.client.sendAndValidate(
                selectInstanceUrl(iteration), testEnvironment.requestGenerator.nextRequest()));
    }

    private String selectInstanceUrl(int iteration) {
        List<ServiceInstance> instances = List.copyOf(testEnvironment.activeInstances);
        return instances.get(iteration % instances.size()).getUrl();
    }

    /** A failed change may or may not have been committed, so it is retried until acknowledged. */
    private void changePrices() {
        List<Product> products = testEnvironment.requestGenerator.getRepricedProducts();
        for (int iteration = 0; running; iteration++) {
            long id = products.get(iteration % products.size()).id();
            long cents = testEnvironment.expectedCatalog.proposePrice(id);
            String instanceUrl = selectInstanceUrl(iteration);
            String patch = "{\"price_cents\":" + cents + "}";
            boolean byAdmin = iteration % 3 == 0
                    && testEnvironment.client.sendAdminRequest(
                                    "PATCH", instanceUrl + "/admin/products/" + id, testEnvironment.adminToken, patch)
                            == 200;
            while (!byAdmin && !updatePrice(id, cents)) {
                if (!running) {
                    return;
                }
                LoadScheduler.sleepFor(PRICE_CHANGE_INTERVAL);
            }
            testEnvironment.expectedCatalog.commitPrice(id, System.nanoTime(), byAdmin ? instanceUrl : null);
            priceChangeCount.incrementAndGet();
            LoadScheduler.sleepFor(PRICE_CHANGE_INTERVAL);
        }
    }

    private boolean updatePrice(long id, long cents) {
        try {
            if (connection == null || connection.isClosed()) {
                connection = Sql.connect(testEnvironment.stack.getPostgres().getUrl());
            }
            try (var statement = connection.prepareStatement("update products set price_cents = ? where id = ?")) {
                statement.setLong(1, cents);
                statement.setLong(2, id);
                return statement.executeUpdate() == 1;
            }
        } catch (SQLException _) {
            return false;
        }
    }

    @Override
    public void close() {
        running = false;
    }
}
