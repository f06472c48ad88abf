package dev.storefront.lab.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.lab.result.ResultDirectory;
import java.io.File;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A link from the report to flamegraphs/TARGET-SCENARIO.html or .svg. */
record FlameGraphLink(
        @JsonProperty("target") String target,
        @JsonProperty("href") String href) {
    private static final String DIRECTORY_NAME = "flamegraphs";

    static List<String> listFileNames(ResultDirectory directory) {
        File flameGraphDirectory = directory.path().resolve(DIRECTORY_NAME).toFile();
        return Stream.ofNullable(flameGraphDirectory.list()).flatMap(Stream::of).toList();
    }

    static Optional<FlameGraphLink> find(Series series, List<String> fileNames) {
        return Stream.of(".html", ".svg")
                .map(extension ->
                        series.getName() + "-" + series.benchmarkCase().scenario() + extension)
                .filter(fileNames::contains)
                .findFirst()
                .map(fileName -> new FlameGraphLink(
                        series.getName(),
                        DIRECTORY_NAME + "/"
                                + URLEncoder.encode(fileName, UTF_8).replace("+", "%20")));
    }
}
