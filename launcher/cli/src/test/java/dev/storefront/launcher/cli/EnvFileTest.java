package dev.storefront.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.launcher.ProcessSpec;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvFileTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"postgres://u:p%40@[::1]:5/d?sslmode=disable", "a*b#c!{d,e}~f=g+£"})
    void writesValueUnquotedIfShellReadsItLiterally(String value) {
        assertThat(writeAndVerify(value)).hasContent("TOKEN=" + value);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a?b=1&c=2",
                "a b",
                "it's",
                "'",
                "''a''",
                "\"a\"",
                "$HOME",
                "`echo a`",
                "a;b|c<d>(e)",
                "a\\",
                "~",
                "a:~",
                "a'\nOTHER='b"
            })
    void quotesValueThatShellWouldInterpret(String value) {
        assertThat(writeAndVerify(value)).content().startsWith("TOKEN='");
    }

    private Path writeAndVerify(String value) {
        Path file = directory.resolve("env");
        EnvFile.writeVariables(file, Map.of("TOKEN", value));

        assertThat(EnvFile.readVariables(file)).isEqualTo(Map.of("TOKEN", value));
        assertThat(ProcessSpec.ofShellScript("sh", ". ./env && printf %s \"$TOKEN\"")
                        .withDirectory(directory)
                        .readOutput())
                .isEqualTo(value);
        return file;
    }
}
