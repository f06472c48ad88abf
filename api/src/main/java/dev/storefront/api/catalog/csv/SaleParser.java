package dev.storefront.api.catalog.csv;

import dev.storefront.store.transfer.CatalogRow;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the sale price and the sale dates of a row. A date without an offset is in {@code timeZone}. */
record SaleParser(PriceParser priceParser, ZoneId timeZone) {
    /** The unambiguous spelling of a sale price of 0. */
    static final String FREE = "free";

    private static final Instant MIN_INSTANT = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant MAX_INSTANT = Instant.parse("9999-12-31T23:59:59.999999Z");

    // WooCommerce's format and the export's format are first. The others are those of spreadsheets.
    private static final List<DateTimeFormatter> DATE_FORMATTERS = Stream.concat(
                    Stream.of(createFormatter("uuuu-M-d"), DateTimeFormatter.ISO_DATE_TIME),
                    Stream.of(
                                    "uuuu/M/d",
                                    "d/M/uuuu",
                                    "M/d/uuuu",
                                    "d/M/uu",
                                    "M/d/uu",
                                    "d.M.uuuu",
                                    "d-M-uuuu",
                                    "M-d-uuuu",
                                    "d MMM uuuu",
                                    "d-MMM-uuuu",
                                    "MMM d, uuuu")
                            .map(SaleParser::createFormatter))
            .toList();

    private static DateTimeFormatter createFormatter(String datePattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(datePattern + "[ h:mm[:ss] a][[ ]['T']H:mm[:ss]][XXX]")
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    /**
     * Sets the sale fields of {@code product}, whose regular price must be set. Many files use 0 for "no sale", so a
     * sale price of 0 is rejected unless {@code zeroIsFree} is set or the regular price is also 0.
     */
    void readSale(CsvRow row, CatalogRow product, boolean zeroIsFree) {
        boolean isFree = row.getValue(CatalogColumn.SALE_PRICE).equalsIgnoreCase(FREE);
        product.salePriceCents = isFree ? Long.valueOf(0) : priceParser.parsePrice(row, CatalogColumn.SALE_PRICE);
        if (product.salePriceCents == null) {
            if (row.hasColumn(CatalogColumn.SALE_PRICE)) {
                setUndatedSale(product, CatalogRow.NO_SALE_PRICE);
            }
        } else if (product.salePriceCents == 0
                && !isFree
                && !zeroIsFree
                && (product.priceCents == null || product.priceCents > 0)) {
            throw row.createError(
                    CatalogColumn.SALE_PRICE,
                    "is ambiguous, because it may mean free or no sale; leave it empty for no sale, or write " + FREE);
        }
        if (row.hasColumn(CatalogColumn.SALE_STARTS)) {
            product.saleStartsAt = parseBound(row, CatalogColumn.SALE_STARTS, CatalogRow.NO_SALE_START);
        }
        if (row.hasColumn(CatalogColumn.SALE_ENDS)) {
            product.saleEndsAt = parseBound(row, CatalogColumn.SALE_ENDS, CatalogRow.NO_SALE_END);
        }
    }

    static void setUndatedSale(CatalogRow product, long salePriceCents) {
        product.salePriceCents = salePriceCents;
        product.saleStartsAt = CatalogRow.NO_SALE_START;
        product.saleEndsAt = CatalogRow.NO_SALE_END;
    }

    /** An ambiguous date such as 01/02/2020 is accepted only if every interpretation is in the past. */
    private Instant parseBound(CsvRow row, CatalogColumn column, Instant openBound) {
        String text = row.getValue(column);
        if (text.isEmpty()) {
            return openBound;
        }
        TreeSet<Instant> interpretations = new TreeSet<>();
        for (DateTimeFormatter formatter : DATE_FORMATTERS) {
            Instant instant = parseInstant(text, formatter, column == CatalogColumn.SALE_ENDS);
            if (instant != null && !instant.isBefore(MIN_INSTANT)) {
                // An end such as 9999-12-31 means "never", and has no timestamp literal.
                interpretations.add(instant.isAfter(MAX_INSTANT) ? MAX_INSTANT : instant);
                if (text.indexOf('-') == 4) {
                    break; // ISO dates are unambiguous.
                }
            }
        }
        if (interpretations.isEmpty()) {
            throw row.createError(column, "is not a date; expected one such as 2030-12-31");
        }
        if (interpretations.size() > 1 && interpretations.last().isAfter(Instant.now())) {
            throw row.createError(
                    column,
                    "is ambiguous, because the day and month may be swapped; expected a date such as 2030-12-31");
        }
        return interpretations.first();
    }

    /** An end without a time includes its entire day. */
    private @Nullable Instant parseInstant(String text, DateTimeFormatter formatter, boolean isEnd) {
        try {
            TemporalAccessor parsed =
                    formatter.parseBest(text, OffsetDateTime::from, LocalDateTime::from, LocalDate::from);
            return switch (parsed) {
                case LocalDate date ->
                    date.plusDays(isEnd ? 1 : 0).atStartOfDay(timeZone).toInstant();
                case LocalDateTime dateTime -> dateTime.atZone(timeZone).toInstant();
                default -> Instant.from(parsed);
            };
        } catch (DateTimeException _) {
            return null;
        }
    }
}
