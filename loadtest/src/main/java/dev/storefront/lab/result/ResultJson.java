package dev.storefront.lab.result;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;

/** The mapper for runs/*.json and report data. Keys come only from {@code @JsonProperty}, never from method names. */
public final class ResultJson {
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .changeDefaultVisibility(visibility ->
                    visibility.withGetterVisibility(Visibility.NONE).withIsGetterVisibility(Visibility.NONE))
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    private static final Set<String> RELEASED_SERVICE_TARGETS = Set.of("java", "java-same-work", "java-webflux");

    private ResultJson() {}

    /** Reads a run, with defaults for the keys that version 0.1.0 did not write. Every other key is required. */
    static Run readRun(Path file) {
        JsonNode run = MAPPER.readTree(file);
        JsonNode nullNode = MAPPER.nullNode();
        putDefault(run, "configuration", nullNode);
        putDefault(run, "warmUp", nullNode);
        JsonNode target = run.path("target");
        boolean peer = !RELEASED_SERVICE_TARGETS.contains(target.path("name").asString(""));
        putDefault(target, "peer", BooleanNode.valueOf(peer));
        Stream.concat(Stream.of(run.path("measured")), run.path("steps").valueStream())
                .forEach(measurement -> {
                    putDefault(measurement, "targetCpuBreakdown", nullNode);
                    putDefault(measurement, "otherCpu", MAPPER.createObjectNode());
                });
        return MAPPER.treeToValue(run.isObject() ? run : MAPPER.createObjectNode(), Run.class);
    }

    private static void putDefault(JsonNode node, String key, JsonNode value) {
        if (node instanceof ObjectNode object) {
            object.putIfAbsent(key, value);
        }
    }
}
