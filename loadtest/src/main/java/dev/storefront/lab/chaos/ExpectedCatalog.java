package dev.storefront.lab.chaos;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The catalog as it was in Postgres at the start, and every price assigned since. */
final class ExpectedCatalog {
    record Product(long id, String sku, String name, String description, String category, long popularity) {}

    /** {@code instanceUrl} is the instance that made the change, or null for plain SQL. */
    private record Commit(long timeNanos, @Nullable String instanceUrl) {}

    private record Price(long cents, @Nullable Commit commit) {}

    /** {@code age} is the time from the first missed price change to the request. */
    record Staleness(Duration age, boolean changedBySameInstance) {}

    private final List<Product> products = new ArrayList<>();
    private final Map<Long, List<Price>> priceHistoryById = new HashMap<>();
    private final String banner;

    ExpectedCatalog(String banner) {
        this.banner = banner;
    }

    static ExpectedCatalog read(String databaseUrl) {
        var expectedCatalog = new ExpectedCatalog(
                Sql.queryValue(databaseUrl, "select text from banner").orElseThrow());
        try (var connection = Sql.connect(databaseUrl);
                var statement = connection.createStatement();
                var row = statement.executeQuery(
                        "select id, sku, name, description, category, popularity, price_cents from products order by id")) {
            while (row.next()) {
                expectedCatalog.addProduct(
                        new Product(
                                row.getLong(1),
                                row.getString(2),
                                row.getString(3),
                                row.getString(4),
                                row.getString(5),
                                row.getLong(6)),
                        row.getLong(7));
            }
        } catch (SQLException e) {
            throw new LauncherException("cannot read the catalog", e);
        }
        return expectedCatalog;
    }

    /** Products must be added in id order, from 1 and without gaps, as in the demo catalog. */
    synchronized void addProduct(Product product, long cents) {
        long now = System.nanoTime();
        products.add(product);
        priceHistoryById.put(product.id(), new ArrayList<>(List.of(new Price(cents, new Commit(now, null)))));
    }

    List<Product> getProducts() {
        return products;
    }

    Product getProduct(long id) {
        return products.get((int) id - 1);
    }

    String getBanner() {
        return banner;
    }

    /** Returns a new price for the product. From now on a response may contain it. */
    synchronized long proposePrice(long id) {
        List<Price> history = getPriceHistory(id);
        long cents = history.getLast().cents() + 1;
        history.add(new Price(cents, null));
        return cents;
    }

    /** Records that the last proposed price is committed. From now on an older price is stale. */
    synchronized void commitPrice(long id, long now, @Nullable String instanceUrl) {
        List<Price> history = getPriceHistory(id);
        Price last = history.getLast();
        history.set(history.size() - 1, new Price(last.cents(), new Commit(now, instanceUrl)));
    }

    /** Returns empty if the product never had the price {@code cents}. */
    synchronized Optional<Staleness> findStaleness(long id, long cents, long sentAtNanos, String queriedInstanceUrl) {
        List<Price> history = getPriceHistory(id);
        long index = history.isEmpty() ? -1 : cents - history.getFirst().cents();
        if (index < 0 || index >= history.size()) {
            return Optional.empty();
        }
        long age = 0;
        boolean changedBySameInstance = false;
        for (Price newer : history.subList((int) index + 1, history.size())) {
            Commit commit = newer.commit();
            if (commit != null && sentAtNanos - commit.timeNanos() > 0) {
                age = Math.max(age, sentAtNanos - commit.timeNanos());
                changedBySameInstance |= queriedInstanceUrl.equals(commit.instanceUrl());
            }
        }
        return Optional.of(new Staleness(Duration.ofNanos(age), changedBySameInstance));
    }

    private List<Price> getPriceHistory(long id) {
        return priceHistoryById.getOrDefault(id, List.of());
    }
}
