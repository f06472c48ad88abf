package dev.storefront.lab.parity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.storefront.lab.Lab;
import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.lab.workload.Request;
import dev.storefront.lab.workload.ScenarioMix;
import dev.storefront.launcher.Ports;
import dev.storefront.launcher.ProcessSpec;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ParityCheckerTest {
    private static final String JSON = "application/json";
    private static final String PROBLEM = "application/problem+json";

    private final List<HttpServer> servers = new ArrayList<>();
    private final List<String> receivedBodies = Collections.synchronizedList(new ArrayList<>());

    @Test
    void bindsReleasedCaseKeys() {
        String line = """
{"name":"n","method":"POST","path":"/p","headers":{"h":"v"},"body":"b","fill":{"text":"t","times":2},
"workload":"w","fullCatalog":true,"usesStock":true,"status":200,"answer":"a","code":"c"}""";

        assertThat(JsonMapper.shared().readValue(line, ParityCase.class))
                .isEqualTo(new ParityCase(
                        "n",
                        "POST",
                        "/p",
                        Map.of("h", "v"),
                        "b",
                        new ParityCase.Fill("t", 2),
                        "w",
                        true,
                        true,
                        200,
                        "a",
                        "c"));
    }

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void acceptsExactResponseAndReportsFirstDifferingByte() throws IOException {
        assertThat(findMismatches("health", 200, JSON, "{\"status\":\"ok\"}")).isEmpty();
        assertThat(findMismatches("health", 200, JSON, "{\"status\":\"oK\"}"))
                .singleElement()
                .asString()
                .contains("GET /health", "first difference at byte 12: expected 0x6b, got 0x4b");
    }

    @Test
    void reportsTrailingNewlineAndDifferentMediaType() throws IOException {
        assertThat(findMismatches("health", 200, JSON, "{\"status\":\"ok\"}\n").getFirst())
                .contains("byte 15: expected the end, got 0x0a");
        assertThat(findMismatches("health", 200, "text/plain", "{\"status\":\"ok\"}")
                        .getFirst())
                .contains("text/plain");
    }

    @Test
    void comparesErrorsByStatusAndCodeOnly() throws IOException {
        assertThat(findMismatches("id zero", 400, PROBLEM, "{\"detail\":\"any\",\"code\":\"bad_id\"}"))
                .isEmpty();
        assertThat(findMismatches("id zero", 400, PROBLEM, "{\"code\":\"bad_query\"}")
                        .getFirst())
                .contains("expected 400 bad_id", "got 400 bad_query");
        assertThat(findMismatches("id zero", 404, PROBLEM, "{\"code\":\"bad_id\"}"))
                .hasSize(1);
        assertThat(findMismatches("id zero", 400, "text/html", "<h1>Bad Request</h1>"))
                .hasSize(1);
    }

    @Test
    void ignoresOnlyWellFormedTimestampInOrder() throws IOException {
        String name = "order of an unknown SKU";
        String response = findCase(name).getFirst().responseBody();
        UnaryOperator<String> withTimestamp = time -> response.replace("any time", time);

        assertThat(findMismatches(name, 200, JSON, withTimestamp.apply("2030-01-02T03:04:05.678Z")))
                .isEmpty();
        assertThat(findMismatches(name, 200, JSON, withTimestamp.apply("yesterday")))
                .hasSize(1);
        assertThat(findMismatches(name, 200, JSON, withTimestamp.apply(""))).hasSize(1);
    }

    @Test
    void reportsRandomResponseThatDiffersFromReference() throws IOException {
        var parity = new ParityChecker(List.of(), List.of(Request.get("search", "/search?q=oak")));

        assertThat(parity.checkTarget(createTarget("first"), startServer(200, JSON, "[1]"))
                        .mismatches())
                .isEmpty();
        assertThat(parity.checkTarget(createTarget("same"), startServer(200, JSON, "[1]"))
                        .mismatches())
                .isEmpty();
        assertThat(parity.checkTarget(createTarget("other"), startServer(200, JSON, "[2]"))
                        .mismatches()
                        .getFirst())
                .contains("against first", "/search?q=oak", "byte 1");
    }

    @Test
    void reportsServerErrorWithoutReferenceResponse() throws IOException {
        var parity = new ParityChecker(List.of(), List.of(Request.get("home", "/home")));

        assertThat(parity.checkTarget(createTarget("only"), startServer(500, PROBLEM, "{}"))
                        .mismatches())
                .hasSize(1);
    }

    @Test
    void commandFailsOnMismatchAndReservesNoExternalStock() throws IOException {
        ProcessSpec parity = ProcessSpec.of(
                        "lab",
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Lab.class.getName(),
                        "parity")
                .withEnvironment(Map.of("URL", startServer(200, JSON, "{}")));

        assertThatThrownBy(parity::readOutput)
                .hasMessageContaining("exit status 1")
                .hasMessageContaining("parity failed");
        assertThat(receivedBodies)
                .anyMatch(body -> body.contains("SKU-UNKNOWN"))
                .noneMatch(body -> body.contains("\"SKU-001\""));
    }

    @Test
    void scenarioSelectsOnlyCasesOfItsRoutes() {
        assertThat(selectPaths(List.of("health"))).containsOnly("/health", "/health?x=1");
        assertThat(selectPaths(List.of("browse")))
                .contains("/products", "/products/abc")
                .allMatch(path -> path.startsWith("/products"));
        assertThat(ParityCase.loadAll())
                .map(ParityCase::path)
                .filteredOn(Predicate.not(selectPaths(List.of("mixed", "health", "revenue", "processorder"))::contains))
                .containsExactly("/nowhere");
    }

    private static List<String> selectPaths(List<String> scenarios) {
        return ParityCase.loadAll().stream()
                .map(ParityCase::toRequest)
                .filter(ScenarioMix.DEFAULT.createRouteFilter(scenarios))
                .map(Request::path)
                .toList();
    }

    @Test
    void reportsTargetWithoutApplicableRequests() throws IOException {
        var target = new TargetMetadata("typo", "typo", true, true, List.of("croe"), "", "");

        assertThat(new ParityChecker(findCase("health"), List.of())
                        .checkTarget(target, startServer(200, JSON, "{}"))
                        .mismatches())
                .singleElement()
                .asString()
                .contains("no request was checked", "croe");
    }

    private List<String> findMismatches(String name, int status, String type, String body) throws IOException {
        return new ParityChecker(findCase(name), List.of())
                .checkTarget(createTarget("server"), startServer(status, type, body))
                .mismatches();
    }

    private static List<ParityCase> findCase(String name) {
        List<ParityCase> cases = ParityCase.loadAll().stream()
                .filter(parityCase -> parityCase.name().equals(name))
                .toList();
        assertThat(cases).hasSize(1);
        return cases;
    }

    private static TargetMetadata createTarget(String name) {
        return new TargetMetadata(name, name, true, true, List.of("core", "processorder"), "", "");
    }

    private String startServer(int status, String type, String body) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            receivedBodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.getResponseHeaders()
                    .set("Connection", "close"); // Otherwise each response waits for a delayed ACK.
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        servers.add(server);
        return "http://" + Ports.LOOPBACK + ":" + server.getAddress().getPort();
    }
}
