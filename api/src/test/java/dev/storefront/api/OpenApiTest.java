package dev.storefront.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.json.Json;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.web.reactive.result.method.RequestMappingInfo;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class OpenApiTest {
    private record Operation(String method, String path, JsonNode spec) {}

    private final TestInstance demo = TestShop.sharedDemo();
    private final JsonNode document =
            Json.MAPPER.valueToTree(new Yaml().load(demo.get("/openapi.yaml").body()));

    @Test
    void listsExactlyTheMappedRoutes() {
        List<String> served =
                demo.context().getBean(RequestMappingHandlerMapping.class).getHandlerMethods().entrySet().stream()
                        .filter(entry ->
                                !entry.getValue().getBeanType().getPackageName().endsWith(".docs"))
                        .map(Map.Entry::getKey)
                        .flatMap(OpenApiTest::formatRoutes)
                        .toList();
        assertThat(served).contains("GET /products/{id}", "POST /v1/processorder");
        assertThat(listOperations().stream().map(operation -> operation.method() + " " + operation.path()))
                .containsExactlyInAnyOrderElementsOf(served);
    }

    @Test
    void listsExactlyTheErrorCodes() {
        assertThat(document.at("/components/schemas/Problem/properties/code/enum")
                        .valueStream()
                        .map(JsonNode::asString))
                .containsExactlyElementsOf(Arrays.stream(ErrorCode.values())
                        .map(ErrorCode::getWireName)
                        .toList());
    }

    @Test
    void examplesSucceedWithResponsesThatMatchTheirSchemas() throws Exception {
        try (TestShop shop = TestShop.demo(200);
                TestShop realShop = TestShop.empty()) {
            TestInstance api = shop.start();
            TestInstance importer = realShop.start();
            for (Operation operation : listOperations()) {
                // The demo takes no catalog files.
                TestResponse response = sendExample(operation.path().contains("/catalog/") ? importer : api, operation);
                assertThat(response.status())
                        .as("%s: %s", operation.path(), response.body())
                        .isBetween(200, 201);
                assertMatchesSchema(operation.spec().at("/responses/" + response.status()), response);
                if (operation.spec().has("security")) {
                    String path = operation.path().replace("{id}", "1");
                    assertMatchesSchema(
                            operation.spec().at("/responses/default"),
                            api.send(operation.method(), path, BodyPublishers.noBody()));
                }
            }
        }
    }

    @Test
    void servesEveryAssetOfTheDocsPage() {
        assertThat(demo.get("/").getHeader("location")).isEqualTo("/docs");
        List<String> assets = Pattern.compile("(?:src=|href=|url: )\"(?!data:)([^\"]+)")
                .matcher(demo.get("/docs").body())
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(assets).hasSize(3).allSatisfy(path -> {
            assertThat(path).startsWith("/");
            assertThat(demo.get(path).body()).hasSizeGreaterThan(5000);
        });
    }

    private TestResponse sendExample(TestInstance api, Operation operation) {
        String path = operation.path();
        if (path.contains("orders/{id}")) {
            Operation placeOrder = new Operation("POST", "/orders", document.at("/paths/~1orders/post"));
            path = path.replace(
                    "{id}", sendExample(api, placeOrder).parseJson().get("id").asString());
        }
        StringBuilder query = new StringBuilder();
        List<String> headers = new ArrayList<>(List.of("Authorization", "Bearer " + TestShop.ADMIN_TOKEN));
        for (JsonNode reference : operation.spec().path("parameters")) {
            JsonNode parameter = resolveReference(reference);
            String name = parameter.get("name").asString();
            String example = parameter.path("example").asString("");
            switch (example.isEmpty() ? "" : parameter.get("in").asString()) {
                case "path" -> path = path.replace("{" + name + "}", example);
                case "query" -> query.append(query.isEmpty() ? "?" : "&").append(name + "=" + example);
                case "header" -> headers.addAll(List.of(name, example + System.nanoTime()));
                default -> {}
            }
        }
        JsonNode body = operation.spec().at("/requestBody/content").findPath("example");
        return api.send(
                operation.method(),
                path + query,
                BodyPublishers.ofString(body.isString() ? body.asString() : body.toString()),
                headers.toArray(String[]::new));
    }

    private void assertMatchesSchema(JsonNode responseSpec, TestResponse response) {
        String type = response.getHeader("content-type").replaceAll(";.*", "");
        JsonNode schema =
                resolveReference(responseSpec).path("content").path(type).path("schema");
        assertThat(schema.isObject())
                .as("%s is specified for %s", type, response)
                .isTrue();
        if (type.endsWith("json")) {
            ObjectNode rootSchema = ((ObjectNode) schema.deepCopy()).set("components", document.get("components"));
            assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                            .getSchema(rootSchema.toString())
                            .validate(response.body(), InputFormat.JSON))
                    .as(response.body())
                    .isEmpty();
        }
    }

    private static Stream<String> formatRoutes(RequestMappingInfo mapping) {
        assertThat(mapping.getMethodsCondition().getMethods())
                .as("methods of %s", mapping)
                .isNotEmpty();
        return mapping.getMethodsCondition().getMethods().stream()
                .flatMap(method ->
                        mapping.getPatternsCondition().getPatterns().stream().map(path -> method + " " + path));
    }

    private JsonNode resolveReference(JsonNode node) {
        return node.has("$ref") ? document.at(node.get("$ref").asString().substring(1)) : node;
    }

    private List<Operation> listOperations() {
        List<Operation> all = new ArrayList<>();
        document.get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry(
                        (method, spec) -> all.add(new Operation(method.toUpperCase(Locale.ROOT), path, spec))));
        return all;
    }
}
