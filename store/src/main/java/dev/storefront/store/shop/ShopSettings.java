package dev.storefront.store.shop;

import static java.util.Objects.requireNonNullElse;

import java.time.ZoneId;
import java.util.Currency;
import org.jspecify.annotations.Nullable;

/**
 * The parsed settings, with defaults applied.
 *
 * @param pricesIncludeTax null until it is stated; prices are then net of tax
 * @param pricingDigest {@code shop.pricing_digest}, or null for the demo, whose settings are not stored
 */
public record ShopSettings(
        Currency currency,
        TaxRates taxRates,
        String defaultRegion,
        @Nullable Boolean pricesIncludeTax,
        ZoneId timeZone,
        @Nullable String pricingDigest) {
    static final String DEFAULT_CURRENCY = "GBP";
    private static final String DEFAULT_TAX_RATES = "UK=20,DE=19,IE=23";

    /** The demo has default rates in any currency. Throws {@link InvalidSettingException}. */
    public static ShopSettings forDemo(SettingValues stated) {
        return parseValues(stated.withFallback(new SettingValues(null, DEFAULT_TAX_RATES, null, null, null)), null);
    }

    static ShopSettings parseValues(SettingValues values, @Nullable String pricingDigest) {
        String currencyCode = requireNonNullElse(values.currency(), DEFAULT_CURRENCY);
        String taxRates = values.taxRates();
        if (taxRates == null && currencyCode.equals(DEFAULT_CURRENCY)) {
            taxRates = DEFAULT_TAX_RATES;
        }
        return new ShopSettings(
                parseCurrency(currencyCode),
                taxRates == null ? TaxRates.EMPTY : TaxRates.parseRates(taxRates),
                requireNonNullElse(values.defaultRegion(), "UK"),
                values.pricesIncludeTax(),
                parseTimeZone(requireNonNullElse(values.timeZone(), "UTC")),
                pricingDigest);
    }

    public boolean isTaxIncluded() {
        return Boolean.TRUE.equals(pricesIncludeTax);
    }

    /** Throws {@link InvalidSettingException} unless a cart for the default region can be priced correctly. */
    public void validateForPricing(boolean usesTaxService) {
        if (usesTaxService) {
            if (isTaxIncluded()) {
                throw new InvalidSettingException("PRICES_INCLUDE_TAX is true, but the tax service at UPSTREAM_URL"
                        + " supports only net prices: unset UPSTREAM_URL to calculate tax from TAX_RATES");
            }
        } else if (taxRates.getRegions().isEmpty()) {
            throw new InvalidSettingException("TAX_RATES is not set, and only a GBP shop has default rates: state this "
                    + currency + " shop's rates once, for example TAX_RATES=DE=19,FR=20 DEFAULT_REGION=DE");
        } else if (!taxRates.getRegions().contains(defaultRegion)) {
            throw new InvalidSettingException(
                    "DEFAULT_REGION", defaultRegion, "a region in TAX_RATES: " + taxRates.getRegions());
        }
    }

    private static Currency parseCurrency(String code) {
        try {
            return Currency.getInstance(code);
        } catch (IllegalArgumentException _) {
            throw new InvalidSettingException("CURRENCY", code, "an upper-case ISO 4217 code, such as GBP");
        }
    }

    private static ZoneId parseTimeZone(String id) {
        // ZoneId.of also accepts offsets such as UTC+1, whose sign Postgres reads the opposite way.
        if (!id.equals("UTC") && !ZoneId.getAvailableZoneIds().contains(id)) {
            throw new InvalidSettingException("TIME_ZONE", id, "an IANA time zone, such as Europe/London");
        }
        return ZoneId.of(id);
    }
}
