package dev.storefront.lab.profiling;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class ProfileParsingTest {
    @Test
    void parsesPprofTraces() {
        assertThat(GoProfiler.parseTraces("""
                File: peer
                Type: samples
                -----------+-------------------------------------------------------
                        12   runtime.memmove
                             main.encode[go.shape.struct { A int; B int }] (inline)
                             main.main
                -----------+-------------------------------------------------------
                         3   runtime.futex
                -----------+-------------------------------------------------------
                """)).hasToString("""
                main.main;main.encode[go.shape.struct { A int, B int }];runtime.memmove 12
                runtime.futex 3
                """);
    }

    @Test
    void parsesPerfScriptAndMergesEqualStacks() {
        assertThat(NativeProfiler.parseScript("""
                15ad0 parse<[u8; 4], ()> (/srv/peer)
                \t           15f15 main (/srv/peer)

                \tffffffff81000b2a tcp_sendmsg ([kernel.kallsyms])
                \t           891f4 [unknown] (/usr/lib/libc.so.6)
                \t           15f15 main (/srv/peer)


                \t           15ad7 parse<[u8; 4], ()> (/srv/peer)
                \t           15f15 main (/srv/peer)
                """)).hasToString("""
                main;libc.so.6;tcp_sendmsg_[k] 1
                main;parse<[u8, 4], ()> 2
                """);
    }

    @Test
    void mergesPythonWorkers() {
        assertThat(PythonProfiler.parseRawOutput("""
                process 7:"python -m peer";main (app.py);search (app.py) 4
                process 7:"python -m peer";process 8:"python -m peer";main (app.py);search (app.py) 5
                process 7:"python -m peer" 1
                """)).hasToString("main (app.py);search (app.py) 9\n");
    }

    @Test
    void excludesWarmUpAndIdleSamplesFromNodeProfile() {
        var stacks = new CollapsedStacks();

        NodeProfiler.addSamples(JsonMapper.shared().readTree("""
                {"nodes": [
                   {"id": 1, "callFrame": {"functionName": "(root)", "url": ""}, "children": [2, 3]},
                   {"id": 2, "callFrame": {"functionName": "(idle)", "url": ""}},
                   {"id": 3, "callFrame": {"functionName": "", "url": "file:///srv/node_modules/pg/client.js"},
                    "children": [4]},
                   {"id": 4, "callFrame": {"functionName": "search", "url": "file:///srv/src/app.ts"}}],
                 "startTime": 1000, "samples": [4, 4, 2, 3, 4], "timeDeltas": [10, 10, 10, 10, 10]}
                """), 1020, stacks);

        assertThat(stacks).hasToString("""
                (anonymous) (pg/client.js) 1
                (anonymous) (pg/client.js);search (app.ts) 2
                """);
    }

    @Test
    void writesSelfContainedPageWithEscapedTitle(@TempDir Path directory) throws IOException {
        var stacks = new CollapsedStacks();
        stacks.addStack(List.of("main", "search"), 3);
        Path htmlFile = directory.resolve("flamegraphs/go-mixed.html");

        stacks.writeFlameGraph("<b> & more", htmlFile);

        assertThat(htmlFile)
                .content()
                .contains("&lt;b> &amp; more", "search")
                .doesNotContain("src=", "<link rel='stylesheet'");
    }
}
