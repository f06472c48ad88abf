package dev.storefront.lab.shop;

import dev.storefront.lab.workload.ScenarioMix;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;

/** A catalog file with the demo's terms, pseudorandom prices and popularity, and four variants per handle. */
record GeneratedCatalog(int rowCount) {
    private static final List<String> SIZES = List.of("S", "M", "L", "XL");

    void writeTo(Path file) throws IOException {
        List<String> categories = ScenarioMix.DEFAULT.categories();
        try (var out = CSVFormat.DEFAULT.print(file, StandardCharsets.UTF_8)) {
            out.printRecord(
                    "sku", "handle", "options", "name", "description", "category", "price", "popularity", "stock");
            for (long i = 0; i < rowCount; i++) {
                int product = (int) i / SIZES.size();
                String size = SIZES.get((int) i % SIZES.size());
                String name = ScenarioMix.DEFAULT.searchTerms().stream()
                        .map(terms -> terms.get(product % terms.size()))
                        .collect(Collectors.joining(" "));
                String category = categories.get(product % categories.size());
                out.printRecord(
                        formatSku(i),
                        "product-" + product,
                        size,
                        name + " - " + size,
                        name + " from our " + category + " range.",
                        category,
                        BigDecimal.valueOf(199 + i * 7919 % 19801, 2),
                        i * 104729 % 1000003,
                        1000);
            }
        }
    }

    String pickSku(Random random) {
        return formatSku(random.nextInt(rowCount));
    }

    String pickHandle(Random random) {
        return "product-" + random.nextInt(rowCount / SIZES.size());
    }

    private static String formatSku(long row) {
        return "SKU-" + Long.toString(10_000_000 + row).substring(1);
    }
}
