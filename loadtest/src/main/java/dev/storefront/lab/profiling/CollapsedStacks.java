package dev.storefront.lab.profiling;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import one.convert.Arguments;
import one.convert.FlameGraph;

/** Sample counts by stack. In the text format, each line is {@code root;caller;leaf COUNT}. */
final class CollapsedStacks {
    private final Map<String, Long> sampleCountByStack = new TreeMap<>();

    static CollapsedStacks parse(String text) {
        var stacks = new CollapsedStacks();
        text.lines().filter(line -> line.lastIndexOf(' ') > 0).forEach(line -> {
            int separatorIndex = line.lastIndexOf(' ');
            stacks.addStack(
                    List.of(line.substring(0, separatorIndex).split(";", -1)),
                    Long.parseLong(line.substring(separatorIndex + 1)));
        });
        return stacks;
    }

    /** {@code frames} starts at the root. A semicolon in a frame, as in Rust's {@code [u8; 4]}, becomes a comma. */
    void addStack(List<String> frames, long sampleCount) {
        String stack = frames.stream()
                .map(frame -> frame.replace(';', ',').replaceAll("\\R", " "))
                .collect(joining(";"));
        if (!stack.isEmpty()) {
            sampleCountByStack.merge(stack, sampleCount, Long::sum);
        }
    }

    long countSamples() {
        return sampleCountByStack.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Writes a page that needs no network. */
    void writeFlameGraph(String title, Path htmlFile) throws IOException {
        var arguments = new Arguments();
        arguments.title = title.replace("&", "&amp;").replace("<", "&lt;");
        var flameGraph = new FlameGraph(arguments);
        flameGraph.parseCollapsed(new StringReader(toString()));
        Files.createDirectories(htmlFile.toAbsolutePath().getParent());
        try (var output = Files.newOutputStream(htmlFile)) {
            flameGraph.dump(output);
        }
    }

    @Override
    public String toString() {
        return sampleCountByStack.entrySet().stream()
                .map(entry -> entry.getKey() + " " + entry.getValue() + "\n")
                .collect(joining());
    }
}
