package dev.storefront.api.catalog.csv;

import dev.storefront.store.transfer.CatalogRow;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Formats products as plain CSV. Importing the output leaves the catalog unchanged. */
public final class CatalogWriter {
    public static final String HEADER = "sku,name,price,handle,options,description,category,image_url,"
            + "published,featured,taxable,popularity,stock,backorder,"
            + "sale_price,sale_starts_at,sale_ends_at,tax_class,visibility\r\n";

    /** The standard rate needs a name, because an empty cell leaves the tax class unchanged. */
    static final String STANDARD_TAX_CLASS = "standard";

    // Text is always quoted, because a spreadsheet may also treat semicolons or tabs as delimiters.
    private static final CSVFormat CSV =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

    private record KeyCell(@Nullable String text) {}

    private record SkuCell(String sku) {}

    private final int fractionDigits;

    public CatalogWriter(Currency currency) {
        fractionDigits = PriceParser.getFractionDigits(currency);
    }

    public String formatRow(CatalogRow row) throws IOException {
        Stream<@Nullable Object> values = Stream.of(
                new SkuCell(row.sku),
                row.name,
                formatPrice(Objects.requireNonNull(row.priceCents)),
                new KeyCell(row.handle),
                new KeyCell(row.options),
                row.description,
                row.category,
                row.imageUrl,
                row.published,
                row.featured,
                row.taxable,
                row.popularity,
                row.available,
                row.backorder,
                formatSalePrice(row.salePriceCents),
                row.saleStartsAt,
                row.saleEndsAt,
                "".equals(row.taxClass) ? STANDARD_TAX_CLASS : row.taxClass,
                Objects.requireNonNull(row.visibility).getWireName());
        StringBuilder line = new StringBuilder();
        CSV.printRecord(line, values.map(CatalogWriter::formatCell).toArray());
        return line.toString();
    }

    public BigDecimal formatPrice(long priceCents) {
        return BigDecimal.valueOf(priceCents, fractionDigits);
    }

    private @Nullable Object formatSalePrice(@Nullable Long salePriceCents) {
        if (salePriceCents == null) {
            return null;
        }
        return salePriceCents == 0 ? SaleParser.FREE : formatPrice(salePriceCents);
    }

    private static Object formatCell(@Nullable Object value) {
        return switch (value) {
            case SkuCell(var sku) -> CellEscaper.escapeSku(sku);
            case KeyCell(var text) -> CellEscaper.escapeKey(Objects.toString(text, ""));
            case Number number when number.longValue() >= 0 -> number;
            case null, default -> CellEscaper.escapeText(Objects.toString(value, ""));
        };
    }
}
