package dev.storefront.api.pricing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.TestInstance;
import dev.storefront.api.TestResponse;
import dev.storefront.api.TestShop;
import dev.storefront.store.shop.SettingValues;
import dev.storefront.store.shop.ShopSettings;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaxTest {
    private static final String INSERT_PRODUCTS = """
            insert into products (id, sku, name, price_cents, tax_class) values (11, 'SEAT', 'Seat', 10500, 'reduced-rate'),
                (12, 'MUG', 'Mug', 999, ''), (13, 'BOOK', 'Book', 799, 'zero-rate')""";
    private static final String ALL_ITEMS =
            "'items':[{'sku':'SEAT','qty':1},{'sku':'MUG','qty':1},{'sku':'BOOK','qty':1}]";
    private static final String MUG_ITEM = "'items':[{'sku':'MUG','qty':1}]";

    @AutoClose
    private static TestShop shop;

    private static TestInstance api;

    @BeforeAll
    static void startShop() {
        shop = TestShop.empty();
        api = shop.start("PRICES_INCLUDE_TAX", "true", "TAX_RATES", "UK=20,UK:reduced-rate=5,DE=19,CH=8.1,US-CA=7.25");
        shop.executeSql(INSERT_PRODUCTS);
    }

    @Test
    void extractsTaxFromInclusivePricesAndStoresRates() {
        String expectedAmounts = """
                "subtotal_cents":12298,"tax_cents":667,"total_cents":12298,"currency":"GBP","prices_include_tax":true""";

        assertThat(requestQuote(api, ALL_ITEMS).body())
                .endsWith(expectedAmounts + "}")
                .doesNotContain("tax_rate");
        TestResponse order = placeOrder(ALL_ITEMS);

        assertThat(order.body()).endsWith(expectedAmounts + "}");
        assertThat(api.get(order.getHeader("location")).body()).isEqualTo(order.body());
        assertThat(api.sendAsAdmin("GET", "/admin/orders?limit=1", "").body())
                .contains(expectedAmounts)
                .containsSubsequence("\"tax_rate\":5}", "\"tax_rate\":20}", "\"tax_rate\":0}");
    }

    @Test
    void rejectsClassWithoutRateInRegion() {
        TestResponse response = placeOrder(ALL_ITEMS + ",'region':'DE'");

        assertThat(response.getStatusAndCode()).isEqualTo("400 bad_region");
        assertThat(response.body()).contains("SEAT", "reduced-rate", "DE", "TAX_RATES");
        assertThat(placeOrder("'items':[{'sku':'BOOK','qty':1}],'region':'DE'").body())
                .contains("\"tax_cents\":0,");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'country_code':'DE'}                     | null    | DE
            {'country':' ch '}                        | null    | CH
            {'country':'GB'}                          | 'UK'    | UK
            {'country_code':'GB','country':'UK'}      | null    | UK
            {'country_code':'DE','country':'Germany'} | 'DE'    | DE
            {'country':'US'}                          | 'US-CA' | US-CA
            {'country':'Germany','country_code':49}   | 'CH'    | CH
            'DE'                                      | null    | UK
            """)
    void derivesRegionFromAddressForQuoteAndOrder(String address, String region, String expectedRegion) {
        String fields = MUG_ITEM + ",'shipping_address':" + address + ",'region':" + region;

        TestResponse order = placeOrder(fields);

        assertThat(shop.executeSql("select region from orders where id = '"
                        + order.parseJson().required("id").asString() + "'"))
                .isEqualTo(expectedRegion);
        assertThat(requestQuote(api, fields).parseJson().required("tax_cents"))
                .isEqualTo(order.parseJson().get("tax_cents"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'country':'GB'}                     | 'CH'
            {'country':'DE'}                     | 'US-CA'
            {'country':'DE'}                     | ''
            {'country_code':'FR'}                | null
            {'country_code':'DE','country':'CH'} | null
            """)
    void rejectsContradictingRegionAndCountryWithoutRate(String address, String region) {
        String fields = MUG_ITEM + ",'shipping_address':" + address + ",'region':" + region;

        assertThat(List.of(placeOrder(fields), requestQuote(api, fields)))
                .extracting(TestResponse::getStatusAndCode)
                .containsOnly("400 bad_region");
    }

    @Test
    void replaysStoredOrderWhoseRegionContradictsItsAddress() {
        // The digest that release 0.1.0 stores for this body.
        shop.executeSql("""
                select place_order('old@example.com', 'old', array[encode(sha256('[{"MUG":1},"CH",{"country":"GB"},null]'), 'hex')],
                    '{"country":"GB"}', 'CH', 'GBP', '{MUG}', '{1}', '{999}', '{999}', '{t}', array[''], '{null}', 999, 81, 1080,
                    false, null, 3600000, null, null)""");

        TestResponse retry = api.post("/orders", """
                {"items":[{"sku":"MUG","qty":1}],"email":"old@example.com","region":"CH","shipping_address":{"country":"GB"}}""", "Idempotency-Key", "old");

        assertThat(retry.getHeader("idempotent-replayed")).isEqualTo("true");
        assertThat(retry.body()).endsWith("\"total_cents\":1080,\"currency\":\"GBP\"}");
    }

    @Test
    void usesRegionGbIfRatesHaveNoUk() {
        ShopSettings settings = ShopSettings.forDemo(new SettingValues(null, "GB=20", "GB", null, null));

        assertThat(new Destination(null, List.of("UK")).resolveRegion(settings)).isEqualTo("GB");
    }

    @Test
    void sendsOnlyStandardRateLinesToTaxServiceInOneCall() throws Exception {
        try (TestShop demo = TestShop.demo(1)) {
            demo.executeSql(INSERT_PRODUCTS);
            TestInstance instance = demo.start("TAX_RATES", "UK=20,UK:reduced-rate=5");

            assertThat(requestQuote(instance, ALL_ITEMS).body()).contains("\"tax_cents\":725,\"total_cents\":13023,");
            assertThat(requestQuote(instance, ALL_ITEMS + ",'region':'DE'").getStatusAndCode())
                    .isEqualTo("400 bad_region");
            assertThat(URI.create(demo.mock().url() + "/stats").toURL().openStream())
                    .asString(UTF_8)
                    .contains("\"tax\":1,");
        }
    }

    /** In {@code fields}, ' stands for ". */
    private static TestResponse requestQuote(TestInstance instance, String fields) {
        return instance.post("/cart/checkout", ("{" + fields + "}").replace('\'', '"'));
    }

    private static TestResponse placeOrder(String fields) {
        String body = ("{'email':'ada@example.com'," + fields + "}").replace('\'', '"');
        return api.post("/orders", body, "Idempotency-Key", UUID.randomUUID().toString());
    }
}
