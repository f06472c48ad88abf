package dev.storefront.api.catalog.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            19.99       | 2 | 1999
            007.50      | 2 | 750
            1999        | 2 | 199900
            1999        | 0 | 1999
            12,5        | 2 | 1250
            .99         | 2 | 99
            0.500       | 2 | 50
            12.5000     | 2 | 1250
            1,299.00    | 2 | 129900
            1.299,00    | 2 | 129900
            1 299,10    | 2 | 129910
            1'299       | 2 | 129900
            1.234.567   | 2 | 123456700
            1,23,456.78 | 2 | 12345678
            1,299       | 0 | 1299
            -5.0        | 0 | -5
            1.299       | 3 | 1299
            """)
    void parsesDecimalWithoutRounding(String text, int fractionDigits, long expected) {
        assertThat(DecimalParser.parseScaled(text, fractionDigits)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,299                | 2 | is ambiguous
            12.500               | 2 | is ambiguous
            1.000                | 0 | is ambiguous
            19.9899              | 2 | has more than 2 decimals
            1,5                  | 0 | is not an integer
            1.2.3                | 2 | is not a number
            1,299,00             | 2 | is not a number
            1.2E+3               | 2 | is not a number
            .                    | 2 | is not a number
            1e.00                | 2 | is not a number
            9999999999999999999  | 0 | is too large
            99999999999999999999 | 0 | is too large
            """)
    void rejectsAmbiguousOrInvalidNumber(String text, int fractionDigits, String expectedMessage) {
        assertThatThrownBy(() -> DecimalParser.parseScaled(text, fractionDigits))
                .hasMessageStartingWith(expectedMessage);
    }
}
