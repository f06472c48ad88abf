package dev.storefront.lab.shop;

import static dev.storefront.lab.shop.ShopClient.createGetRequest;
import static dev.storefront.lab.shop.ShopClient.createJsonRequest;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.lab.workload.Request;
import dev.storefront.lab.workload.ScenarioMix;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The timed requests that read and edit the catalog. Their parameters are random, so that they miss the caches. */
final class CatalogRequests {
    static final String SEARCH_ROUTE = "GET /search";

    private static final String LIST_ROUTE = "GET /products";
    private static final String CREATE_ROUTE = "POST /admin/products";
    private static final int IMPORT_SAMPLE_COUNT = 3;
    private static final List<String> SORT_ORDERS = List.of("id", "price", "-price", "popular");
    private static final String LONG_DESCRIPTION = "Woven by hand, and finished with oil and wax. ".repeat(223);
    private static final String NON_ASCII_NAME = "Crème brûlée Größe чайник 急須 🍵";
    private static final String CJK_NAME = "有機緑茶ティーバッグ";

    private final ShopClient shop;
    private final GeneratedCatalog catalog;
    private final Random random = new Random(1);
    private final List<RequestCase> cases = new ArrayList<>();
    private int createdCount;

    CatalogRequests(ShopClient shop, GeneratedCatalog catalog) {
        this.shop = shop;
        this.catalog = catalog;
    }

    List<RequestCase> createCases() {
        addCase("GET /products/{id}", "", () -> createGetRequest(pickProductPath()));
        addCase("GET /products/{id}/stock", "", () -> createGetRequest(pickProductPath() + "/stock"));
        addListCases();
        addSearchCases();
        addEditCases();
        addTextCases();
        return List.copyOf(cases);
    }

    private void addListCases() {
        for (String sort : SORT_ORDERS) {
            addCase(LIST_ROUTE, "100 by " + sort, () -> createListRequest(sort, "&limit=100"));
            addCase(
                    LIST_ROUTE,
                    "100 by " + sort + ", in a category",
                    () -> createListRequest(sort, "&limit=100&category=" + pickCategory()));
        }
        addCase(
                LIST_ROUTE,
                "an absent category",
                () -> createListRequest(pickSort(), "&limit=100&category=none" + random.nextInt()));
        addCase(LIST_ROUTE, "a handle", () -> createGetRequest(buildVariantsPath(pickSort())));
        addCase(
                LIST_ROUTE,
                "a handle in a category",
                () -> createGetRequest(buildVariantsPath(pickSort()) + "&category=" + pickCategory()));
    }

    private void addSearchCases() {
        addSearchCase("one word", this::pickTerm);
        addSearchCase("two words", () -> pickTerm() + " " + pickTerm());
        addSearchCase("a word and a prefix of 1 to 3 letters", () -> pickTerm() + " " + pickPrefix());
        addSearchCase("two such prefixes", () -> pickPrefix() + " " + pickPrefix());
        addSearchCase("a word and a category", () -> pickTerm() + " " + pickCategory());
        addSearchCase("a SKU", () -> catalog.pickSku(random));
        addSearchCase("a SKU without its hyphen", () -> catalog.pickSku(random).replace("-", ""));
        addSearchCase("two words with a typing error", () -> pickTerm() + " " + pickMisspelledTerm());
        addSearchCase("an unknown word", () -> pickLetters(9).replace(" ", ""));
        addSearchCase("19 one-letter words", () -> pickLetters(19));
    }

    private void addEditCases() {
        addCase(CREATE_ROUTE, "", () -> createProductRequest("Plain mug", "", ""));
        for (String field : List.of("price_cents", "stock")) {
            addCase(
                    "PATCH /admin/products/{id}",
                    field,
                    () -> createJsonRequest("PATCH", "/admin" + pickProductPath(), Map.of(field, pickNumber())));
        }
        addCase(
                "PUT /admin/banner",
                "",
                () -> createJsonRequest("PUT", "/admin/banner", Map.of("text", "Sale " + pickNumber())));
        cases.add(new RequestCase(
                ShopBenchmark.IMPORT_ROUTE, "100 prices", IMPORT_SAMPLE_COUNT, this::createImportRequest));
    }

    /** Each list and search reads the products that the case before it creates. */
    private void addTextCases() {
        addCase(CREATE_ROUTE, "a 10 KB description", () -> createProductRequest("Rug", "long", LONG_DESCRIPTION));
        addCase(LIST_ROUTE, "20 with 10 KB descriptions", () -> createListRequest("price", "&category=long"));
        addSearchCase("in 10 KB descriptions", () -> "woven wax");

        addCase(CREATE_ROUTE, "non-ASCII text", () -> createProductRequest(NON_ASCII_NAME, "thé", NON_ASCII_NAME));
        addCase(LIST_ROUTE, "20 with non-ASCII text", () -> createListRequest("price", "&category=th%C3%A9"));
        addSearchCase("non-ASCII", () -> "brûlée чайн");

        addCase(
                CREATE_ROUTE,
                "CJK text and a model number",
                () -> createProductRequest(CJK_NAME + " RX-" + createdCount, "", CJK_NAME));
        addSearchCase("CJK", () -> pickRandom(List.of("緑茶", "茶", "ティーバッグ", "有機緑茶")));
        addSearchCase("a model number", () -> "rx" + (createdCount - random.nextInt(100)));
    }

    private void addCase(String route, String label, Supplier<Request> generator) {
        cases.add(new RequestCase(route, label, generator));
    }

    private void addSearchCase(String label, Supplier<String> queries) {
        addCase(SEARCH_ROUTE, label, () -> createSearchRequest(queries.get()));
    }

    /** A cursor from a handle's list is also a position in the full list, so pages can start at any depth. */
    private Request createListRequest(String sort, String parameters) {
        String cursor = shop.sendForJson(createGetRequest(buildVariantsPath(sort) + "&limit=1"))
                .get("next_cursor")
                .asString();
        return createGetRequest("/products?sort=" + sort + "&cursor=" + cursor + parameters);
    }

    private String buildVariantsPath(String sort) {
        return "/products?handle=" + catalog.pickHandle(random) + "&sort=" + sort;
    }

    /** Punctuation does not affect the results, but changes the cache key. */
    private Request createSearchRequest(String query) {
        String noise =
                Integer.toBinaryString(random.nextInt()).replace('0', '.').replace('1', '!');
        return createGetRequest("/search?q=" + URLEncoder.encode(query + " " + noise, UTF_8));
    }

    private Request createImportRequest() {
        String file = Stream.generate(() -> catalog.pickSku(random))
                .distinct()
                .limit(100)
                .map(sku -> sku + "," + pickNumber())
                .collect(Collectors.joining("\n", "sku,price_cents\n", "\n"));
        return Request.post("shop", "/admin/catalog/import", file);
    }

    private Request createProductRequest(String name, String category, String description) {
        var product = new LinkedHashMap<String, Object>(Map.of("name", name, "category", category));
        product.putAll(Map.of("sku", "NEW-" + createdCount++, "description", description, "price_cents", pickNumber()));
        return createJsonRequest("POST", "/admin/products", product);
    }

    private String pickProductPath() {
        return "/products/" + (1 + random.nextInt(catalog.rowCount()));
    }

    /** As a stock level, it is enough for every later order. */
    private int pickNumber() {
        return random.nextInt(1000, 20_000);
    }

    private String pickSort() {
        return pickRandom(SORT_ORDERS);
    }

    private String pickCategory() {
        return pickRandom(ScenarioMix.DEFAULT.categories());
    }

    private String pickTerm() {
        return pickRandom(pickRandom(ScenarioMix.DEFAULT.searchTerms()));
    }

    private String pickPrefix() {
        return pickTerm().substring(0, 1 + random.nextInt(3));
    }

    /** Replaces one letter with one that no term contains. */
    private String pickMisspelledTerm() {
        var term = new StringBuilder(pickTerm());
        term.setCharAt(random.nextInt(term.length()), 'q');
        return term.toString();
    }

    private String pickLetters(int letterCount) {
        return random.ints('a', 'z' + 1)
                .distinct()
                .limit(letterCount)
                .mapToObj(Character::toString)
                .collect(Collectors.joining(" "));
    }

    private <T> T pickRandom(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
