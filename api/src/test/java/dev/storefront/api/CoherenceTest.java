package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cached responses reflect database changes. {@code make chaos} measures the propagation delay. */
@InBothModes
class CoherenceTest {
    private static final String CART = "{\"items\":[{\"sku\":\"A\",\"qty\":1}]}";
    private static final String LOCAL_HITS = "cache_reads_total{result=\"hit\",tier=\"local\"}";
    private static final String REDIS_HITS = "cache_reads_total{result=\"hit\",tier=\"redis\"}";
    private static final String COUNT_BLOCKED_POLLERS = "select count(*) from pg_stat_activity"
            + " where datname = current_database() and application_name = 'storefront-feed' and wait_event_type = 'Lock'";
    private static final String INSERT = "insert into products (id, sku, name, price_cents) values (1, 'A', 'a', 100)";

    private static TestShop shop;
    private static TestInstance cached;
    private static TestInstance sameWork;

    @Parameter
    boolean fastPath;

    @BeforeParameterizedClassInvocation
    static void startShop(boolean fastPath) {
        shop = TestShop.empty().withFastPath(fastPath);
        cached = shop.start();
        sameWork = shop.start("SAME_WORK", "true");
    }

    @AfterParameterizedClassInvocation
    static void stopShop() throws Exception {
        shop.close();
    }

    @BeforeEach
    void cacheProduct() {
        shop.executeSql("delete from products;" + INSERT);
        awaitPriceOnEveryInstance("100");
        awaitCacheHit(cached, LOCAL_HITS);
        awaitCacheHit(sameWork, REDIS_HITS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "update products set price_cents = 250",
                "truncate products; insert into products (id, sku, name, price_cents) values (1, 'A', 'a', 250)",
                INSERT + " on conflict (id) do update set price_cents = 250",
                "set session_replication_role = replica; update products set price_cents = 250",
                "insert into products (id, sku, name, price_cents) select i, 'S' || i, 'n', 1"
                        + " from generate_series(2, 5000) i; update products set price_cents = 250",
                "do $$ begin for i in 1..250 loop update products set price_cents = i; end loop; end $$"
            })
    void propagatesSqlUpdateToEveryInstance(String sql) {
        shop.executeSql(sql);
        awaitPriceOnEveryInstance("250");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delete from products",
                "truncate products",
                "update products set published = false",
                "update products set id = 2, sku = 'B', published = false"
            })
    void propagatesProductRemovalToEveryInstance(String sql) {
        shop.executeSql(sql);
        for (TestInstance api : List.of(cached, sameWork)) {
            await().untilAsserted(() ->
                    assertThat(fetchPrices(api)).containsExactly("404 product_not_found", "", "", "400 unknown_sku"));
        }
    }

    @Test
    void returnsEditImmediatelyFromInstanceThatMadeIt() {
        for (int price = 1; price <= 10; price++) {
            TestInstance editor = price % 2 == 0 ? cached : sameWork;
            editor.sendAsAdmin("PATCH", "/admin/products/1", "{\"price_cents\":" + price + "}");
            assertThat(fetchPrices(editor)).containsOnly(Integer.toString(price));
            editor.sendAsAdmin("PUT", "/admin/banner", "{\"text\":\"sale " + price + "\"}");
            assertThat(editor.get("/home").parseJson().get("banner").asString()).isEqualTo("sale " + price);
        }
        shop.executeSql("truncate banner");
        await().until(() -> sameWork.get("/home").body().endsWith("\"banner\":\"\"}"));
    }

    @Test
    void propagatesChangeThatCommitsAfterLaterChange() throws Exception {
        try (Connection transaction = shop.connect();
                Statement statement = transaction.createStatement()) {
            transaction.setAutoCommit(false);
            statement.execute("update products set price_cents = 300");
            assertThat(cached.sendAsAdmin("PUT", "/admin/banner", "{\"text\":\"later change\"}")
                            .status())
                    .isEqualTo(200);
            assertThat(fetchPrices(cached)).containsOnly("100");
            transaction.commit();
        }
        awaitPriceOnEveryInstance("300");
    }

    @Test
    void keepsOtherProductsCachedAfterChange() {
        createProduct("OTHER");
        awaitCacheHit(cached, LOCAL_HITS);
        awaitCacheHit(sameWork, REDIS_HITS);
        assertThat(sameWork.getMetric(LOCAL_HITS)).isZero();

        // The disabled trigger hides this update from the change feed, so only the cache has the old name.
        shop.executeSql(
                "alter table products disable trigger note_update; update products set name = 'unseen' where id = 1;"
                        + "alter table products enable always trigger note_update");
        createProduct("THIRD");
        await().until(() -> cached.get("/products/1").body().contains("\"name\":\"a\""));
    }

    @Test
    void doesNotServeRedisEntryChangedWhileNoInstanceRan() throws Exception {
        try (TestShop stoppedShop = TestShop.empty().withFastPath(fastPath)) {
            stoppedShop.executeSql(INSERT);
            try (TestInstance firstInstance = stoppedShop.start("SAME_WORK", "true")) {
                awaitCacheHit(firstInstance, REDIS_HITS);
            }
            stoppedShop.executeSql("update products set price_cents = 400");
            assertThat(fetchPrices(stoppedShop.start("SAME_WORK", "true"))).containsOnly("400");
        }
    }

    @Test
    void bypassesCachesWhileChangeFeedIsUnreadable() throws Exception {
        try (Connection blocker = shop.connect();
                Statement statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            statement.execute("lock table catalog_version");
            // Once both pollers are blocked, no earlier poll result can arrive and renew a lease.
            await().until(() -> shop.executeSql(COUNT_BLOCKED_POLLERS).equals("2"));
            await().until(() -> cached.getMetric("cache_fresh") == 0 && sameWork.getMetric("cache_fresh") == 0);

            // The setting skips the feed's trigger, which would wait for the lock.
            shop.executeSql("set storefront.noted = 100; update products set price_cents = 500");

            assertThat(fetchPrices(cached)).containsOnly("500");
            assertThat(fetchPrices(sameWork)).containsOnly("500");
            assertThat(cached.get("/ready").status()).isEqualTo(200);

            statement.execute("update products set price_cents = 500");
            blocker.commit();
        }
        await().until(() -> cached.getMetric("cache_fresh") == 1 && sameWork.getMetric("cache_fresh") == 1);
        awaitPriceOnEveryInstance("500");
    }

    private static void createProduct(String sku) {
        String product = "{\"sku\":\"" + sku + "\",\"name\":\"n\",\"price_cents\":1}";
        assertThat(cached.sendAsAdmin("POST", "/admin/products", product).status())
                .isEqualTo(201);
    }

    private static void awaitCacheHit(TestInstance api, String hitSeries) {
        double initialHitCount = api.getMetric(hitSeries);
        await().until(() -> api.get("/products/1").status() == 200 && api.getMetric(hitSeries) > initialHitCount);
    }

    private static void awaitPriceOnEveryInstance(String price) {
        await().untilAsserted(() -> {
            assertThat(fetchPrices(cached)).containsOnly(price);
            assertThat(fetchPrices(sameWork)).containsOnly(price);
        });
    }

    private static List<String> fetchPrices(TestInstance api) {
        return List.of(
                extractPrice(api.get("/products/1"), "/price_cents"),
                extractPrice(api.get("/products"), "/products/0/price_cents"),
                extractPrice(api.get("/home"), "/top_products/0/price_cents"),
                extractPrice(api.post("/cart/checkout", CART), "/subtotal_cents"));
    }

    /** The value at {@code pointer}, "" if there is none, or the status and code of an error. */
    private static String extractPrice(TestResponse response, String pointer) {
        return response.status() == 200 ? response.parseJson().at(pointer).toString() : response.getStatusAndCode();
    }
}
