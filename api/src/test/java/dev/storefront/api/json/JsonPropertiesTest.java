package dev.storefront.api.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class JsonPropertiesTest {
    record Sample(List<String> names, Long count) {}

    @Property(seed = "1", tries = 300)
    void writesTextUnescapedAtAnyBufferOffset(
            @ForAll @IntRange(max = 9000) int padding, @ForAll("generateText") String text) {
        String value = "a".repeat(padding) + text.repeat(40);
        assertThat(new String(Json.write(value), UTF_8))
                .isEqualTo('"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
    }

    @Property(seed = "2", tries = 2000)
    void parsesCorruptedBodyOrReportsInvalidJson(@ForAll @IntRange(max = 29) int index, @ForAll byte replacement) {
        byte[] body = "{\"names\":[\"a\",\"é\"],\"count\":1}".getBytes(UTF_8);
        body[index] = replacement;
        try {
            assertThat(Json.read(body, Sample.class)).isNotNull();
        } catch (DomainException e) {
            assertThat(e.getCode()).isEqualTo(ErrorCode.INVALID_JSON);
        }
    }

    @Provide
    Arbitrary<String> generateText() {
        return Arbitraries.of("🛒", "é", "/", "<", "\"", "\\", "漢", "\u007f", "x")
                .list()
                .ofMaxSize(30)
                .map(parts -> String.join("", parts));
    }
}
