package dev.storefront.store.search;

import static dev.storefront.store.search.SearchFixture.searchSkus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.store.DatabaseFixture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which spellings of a query match which spellings of a product. */
class SearchMatchingTest {
    @AutoClose
    private static DatabaseFixture fixture;

    @BeforeAll
    static void createShop() {
        fixture = DatabaseFixture.createShop(1);
        fixture.executeScript("""
                insert into products (sku, name, price_cents) values ('AB-77/C', 'Hinge', 1);
                insert into products (sku, name, description, price_cents) values
                    ('ROUTER', 'Router', 'With built-in Blue-Tooth, a 2m cable and 무선충전', 1),
                    ('BLANKET', 'Blanket', 'Protects a car seat from your pet', 1)""");
    }

    /** Each case has the catalog to itself, apart from the shared products. */
    private static void replaceProducts(String... names) {
        fixture.database.query("""
                        with deleted as (delete from products where category = 'temporary')
                        insert into products (sku, name, category, price_cents, popularity)
                        select '#' || nextval(pg_get_serial_sequence('products', 'id')), name, 'temporary', 1, index
                        from unnest($1::text[]) with ordinality listed (name, index) returning id""", _ -> true, (Object) names).block();
    }

    private static String[] searchNames(String query) {
        return new ProductSearchRepository(fixture.database)
                .findMatching(query).block().stream().map(SearchResult::name).toArray(String[]::new);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            tshirt       | Organic T-Shirt
            tshirts      | Organic T‑Shirt
            t shirt      | Organic Tshirt
            wi-fi        | WiFi Doorbell
            wifi         | Wi-Fi Doorbell
            tea pot      | Stoneware Teapot
            tea pots     | Stoneware Teapot
            teapots      | Stoneware Tea Pot
            women's      | Womens Raincoat
            womens       | Women’s Raincoat
            rx450        | RX-450 Sander
            rx450        | RX 450 Sander
            rx-450       | RX450 Sander
            450          | RX450 Sander
            wh1000xm4    | Headphones WH-1000XM4
            wh 1000 xm4  | Headphones WH1000XM4
            xm4          | Headphones WH-1000XM4
            500 ml       | Water Bottle 500ml
            500ml        | Water Bottle 500 ml
            1.5l         | Water Bottle 1.5 L
            緑茶         | 有機緑茶ティーバッグ
            茶           | 有機緑茶ティーバッグ
            ﾃｨｰﾊﾞｯｸﾞ     | 有機緑茶ティーバッグ
            充電         | 快速無線充電器
            usb充電器    | 快速USB無線充電器
            녹차         | 유기농녹차 선물세트
            ออร์แกนิก     | ชาเขียวออร์แกนิก
            stonewear    | Stoneware Teapot
            teapot stnoe | Stone Teapot
            lmap         | Desk Lamp
            kamp         | Desk Lamp
            lammp        | Desk Lamp
            ketle        | Kettle
            чайнек       | Чайник
            tassen       | Große Tasse
            chevaux      | Cheval à bascule
            """)
    void findsProduct(String query, String name) {
        replaceProducts(name);

        assertThat(searchNames(query)).containsExactly(name);
    }

    @ParameterizedTest
    @CsvSource({
        "battery, batteries",
        "knife, knives",
        "tomato, tomatoes",
        "box, boxes",
        "fly, flies",
        "lens, lenses",
        "activity, activities",
        "bookshelf, bookshelves",
        "mouse, mice",
        "woman, women",
        "tv, tvs",
        "bra, bras",
        "чашка, чашки"
    })
    void singularAndPluralFindEachOtherAndRankLiteralFormFirst(String singular, String plural) {
        replaceProducts(singular, plural);

        assertThat(searchNames(singular)).containsExactly(singular, plural);
        assertThat(searchNames(plural)).containsExactly(plural, singular);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            organic | Organic Soap  | Desk Organizer
            brass   | Brass Hook    | Sports Bras
            linen   | Linen Sheet   | Fishing Line
            spot    | Spot Light    | Pot - S
            shirt   | Shirt         | Skirt
            a4      | A4 Paper      | A3 Paper 4 Pack
            1.5 l   | Bottle 1.5 L  | Barrel 15 L
            バッグ  | トートバッグ  | 真空パック
            녹차    | 녹차          | 홍차
            """)
    void excludesSimilarProduct(String query, String expectedName, String similarName) {
        replaceProducts(expectedName, similarName);

        assertThat(searchNames(query)).containsExactly(expectedName);
    }

    @ParameterizedTest
    @CsvSource({"ab77c, AB-77/C", "bluetooth, ROUTER", "2 m cables, ROUTER", "충전 router, ROUTER"})
    void expandsTermsOfSkuAndDescription(String query, String expectedSku) {
        assertThat(searchSkus(fixture, query)).containsExactly(expectedSku);
    }

    @ParameterizedTest
    @CsvSource({"carpet", "hxngx", "ab78c"})
    void doesNotSplitIntoDescriptionOrCorrectTwoErrorsOrNumbers(String query) {
        assertThat(searchSkus(fixture, query)).isEmpty();
    }

    @Test
    void defaultTextSearchConfigEnablesStemmerForEveryQuery() {
        replaceProducts("Tasse", "Tassen");

        assertThat(searchNames("tassen")).containsExactly("Tassen");
        assertThat(fixture.queryCommitted("""
                        select string_agg(name, ' ')
                        from set_config('default_text_search_config', 'german', true) config,
                             search_products('tassen' || left(config, 0))""")).isEqualTo("Tassen Tasse");
    }

    @Test
    void findsOnlySearchableProductsAtCurrentPrice() {
        fixture.executeScript("""
                insert into products (sku, name, visibility, price_cents, sale_price_cents)
                select visibility, 'Oolong', visibility, 900, 700 from unnest('{visible,catalog,search,hidden}'::text[]) visibility""");

        assertThat(searchSkus(fixture, "oolong")).containsExactly("visible", "search");
        assertThat(searchSkus(fixture, "oolomg")).containsExactly("visible", "search");
        assertThat(searchSkus(fixture, "hidden")).isEmpty();
        assertThat(new ProductSearchRepository(fixture.database)
                        .findMatching("oolong")
                        .block())
                .extracting(SearchResult::priceCents)
                .containsOnly(700L);
    }
}
