package dev.storefront.api.catalog.csv;

import dev.storefront.store.product.ProductLimits;
import dev.storefront.store.transfer.ImportDiagnostics;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Parses prices in the shop's currency into minor units. */
final class PriceParser {
    private static final String CURRENCY_CODES = Currency.getAvailableCurrencies().stream()
            .map(Currency::getCurrencyCode)
            .collect(Collectors.joining("|"));
    private static final String CURRENCY_SYMBOL =
            "(?:[A-Z]{1,2}(?=\\$))?[\\p{Sc}&&[^\u00A2]]|kr\\.?|z\u0142|K\u010D|" + CURRENCY_CODES;
    private static final Pattern PRICE_WITH_SYMBOL = Pattern.compile("(?:(?<before>" + CURRENCY_SYMBOL
            + ")\\h{0,20})?(?<number>.{1,40}?)(?:\\h{0,20}(?<after>" + CURRENCY_SYMBOL + "))?");

    private final Currency currency;
    private final ImportDiagnostics warnings;

    PriceParser(Currency currency, ImportDiagnostics warnings) {
        this.currency = currency;
        this.warnings = warnings;
    }

    static int getFractionDigits(Currency currency) {
        return Math.max(0, currency.getDefaultFractionDigits());
    }

    /** Returns null if the cell is empty or absent. */
    @Nullable
    Long parsePrice(CsvRow row, CatalogColumn column) {
        String text = row.getValue(column);
        if (text.isEmpty()) {
            return null;
        }
        int fractionDigits = column == CatalogColumn.PRICE_CENTS ? 0 : getFractionDigits(currency);
        long price = row.parseDecimal(column, stripCurrencySymbol(row, column, text), fractionDigits);
        if (price < 0 || price > ProductLimits.MAX_PRICE_CENTS) {
            throw row.createError(
                    column,
                    "is out of range; expected 0 to "
                            + BigDecimal.valueOf(ProductLimits.MAX_PRICE_CENTS, fractionDigits));
        }
        return price;
    }

    private String stripCurrencySymbol(CsvRow row, CatalogColumn column, String text) {
        if (Character.isDigit(text.charAt(0)) && Character.isDigit(text.charAt(text.length() - 1))) {
            return text;
        }
        Matcher matcher = PRICE_WITH_SYMBOL.matcher(text);
        if (!matcher.matches()) {
            return text;
        }
        String symbol = matcher.group("before") == null ? matcher.group("after") : matcher.group("before");
        if (symbol != null && !isShopCurrencySymbol(symbol)) {
            warnings.addIfAbsent(
                    row.rowNumber,
                    row.header.getLabel(column),
                    "Prices with currency symbol " + symbol + " are imported as " + currency
                            + ", the shop's CURRENCY, without conversion");
        }
        return matcher.group("number");
    }

    private boolean isShopCurrencySymbol(String symbol) {
        Locale currencyLocale = new Locale.Builder()
                .setLanguage("en")
                .setRegion(currency.getCurrencyCode().substring(0, 2))
                .build();
        return symbol.equals(currency.getCurrencyCode())
                || currency.getSymbol(Locale.ENGLISH).endsWith(symbol)
                || symbol.equals(currency.getSymbol(currencyLocale));
    }
}
