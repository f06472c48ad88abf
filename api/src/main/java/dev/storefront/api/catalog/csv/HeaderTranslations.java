package dev.storefront.api.catalog.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * WooCommerce's translated export headers. The resource has the English headers as its header and a row for each
 * language. A bar separates the spellings of different releases, and 1 stands for any attribute number.
 */
final class HeaderTranslations {
    private static final Pattern NUMBER = Pattern.compile("[0-9]+");
    private static final Map<String, String> ENGLISH_HEADER_BY_KEY = loadTranslations();

    private HeaderTranslations() {}

    /** Takes a key from {@link CsvHeader#normalizeKey}. */
    static Optional<String> findEnglishHeader(String key) {
        Matcher number = NUMBER.matcher(key);
        if (!number.find()) {
            return Optional.ofNullable(ENGLISH_HEADER_BY_KEY.get(key));
        }
        String attributeNumber = number.group();
        return Optional.ofNullable(ENGLISH_HEADER_BY_KEY.get(number.replaceFirst("1")))
                .map(header -> header.replace("1", attributeNumber));
    }

    private static Map<String, String> loadTranslations() {
        var resource = Objects.requireNonNull(HeaderTranslations.class.getResource("/catalog/woocommerce-headers.csv"));
        Map<String, String> englishHeaderByKey = new HashMap<>();
        try (CSVParser parser = CSVParser.parse(
                resource, UTF_8, CSVFormat.RFC4180.builder().setHeader().get())) {
            for (CSVRecord language : parser) {
                for (String header : parser.getHeaderNames().subList(1, language.size())) {
                    for (String translation : language.get(header).split("\\|", -1)) {
                        englishHeaderByKey.put(CsvHeader.normalizeKey(translation), header);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Map.copyOf(englishHeaderByKey);
    }
}
