package dev.storefront.store.shop;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tax percentages by region and tax class. Every region has a standard rate. */
public final class TaxRates {
    public static final TaxRates EMPTY = new TaxRates(Map.of());

    private static final String STANDARD_CLASS = "";
    // WooCommerce's built-in class for goods taxed at 0%, which needs no entry.
    private static final String ZERO_RATE_CLASS = "zero-rate";

    private static final Pattern ENTRY_SYNTAX = Pattern.compile(
            "(?<region>[^=:]+?)\\s*(?::\\s*(?<class>[^=:\\s][^=:]*?))?\\s*=\\s*(?<percent>100|[0-9]{1,2}(?:\\.[0-9]{1,6})?)");

    private final Map<String, Map<String, BigDecimal>> percentByClassByRegion;

    private TaxRates(Map<String, Map<String, BigDecimal>> percentByClassByRegion) {
        this.percentByClassByRegion = percentByClassByRegion;
    }

    /** Parses {@code UK=20,UK:reduced-rate=5,CH=8.1}, or throws {@link InvalidSettingException}. */
    public static TaxRates parseRates(String text) {
        Map<String, Map<String, BigDecimal>> rates = new TreeMap<>();
        for (String entry : text.split(",", -1)) {
            Matcher matcher = ENTRY_SYNTAX.matcher(entry.strip());
            if (!matcher.matches()) {
                throw new InvalidSettingException("TAX_RATES has '" + entry
                        + "'; expected percentages from 0 to 100, such as UK=20,UK:reduced-rate=5,CH=8.1");
            }
            String taxClass = matcher.group("class");
            BigDecimal previousPercent = rates.computeIfAbsent(matcher.group("region"), _ -> new TreeMap<>())
                    .put(
                            taxClass == null || isStandardClass(taxClass) ? STANDARD_CLASS : taxClass,
                            new BigDecimal(matcher.group("percent")));
            if (previousPercent != null) {
                throw new InvalidSettingException("TAX_RATES has '" + entry + "', which repeats an earlier entry");
            }
        }
        rates.forEach((region, percentByClass) -> {
            if (!percentByClass.containsKey(STANDARD_CLASS)) {
                throw new InvalidSettingException("TAX_RATES has a tax class for region '" + region
                        + "' but no standard rate; add " + region + "=PERCENT");
            }
        });
        return new TaxRates(rates);
    }

    public static boolean isStandardClass(String taxClass) {
        return taxClass.equals(STANDARD_CLASS) || taxClass.equals("standard");
    }

    /** In alphabetical order. */
    public Set<String> getRegions() {
        return Collections.unmodifiableSet(percentByClassByRegion.keySet());
    }

    /** Returns null if {@code region} has no rate for {@code taxClass}. The standard rate is not a fallback. */
    public @Nullable BigDecimal findPercent(String region, String taxClass) {
        BigDecimal percent = percentByClassByRegion
                .getOrDefault(region, Map.of())
                .get(isStandardClass(taxClass) ? STANDARD_CLASS : taxClass);
        return percent == null && taxClass.equals(ZERO_RATE_CLASS) ? BigDecimal.ZERO : percent;
    }
}
