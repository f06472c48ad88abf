package dev.storefront.api.pricing;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.text.TextValidator;
import dev.storefront.store.shop.ShopSettings;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a request states about its tax region.
 *
 * @param countries the distinct two-letter countries in the shipping address, as regions
 */
public record Destination(@Nullable String region, List<String> countries) {
    private static final Pattern COUNTRY_SYNTAX = Pattern.compile("[A-Za-z]{2}");

    /** Never fails, so that a retry is replayed even if its region is no longer acceptable. */
    public static Destination fromRequest(@Nullable String region, @Nullable JsonNode shippingAddress) {
        if (shippingAddress == null) {
            return new Destination(region, List.of());
        }
        List<String> countries = Stream.of("country_code", "country")
                .map(shippingAddress::path)
                .filter(JsonNode::isString)
                .map(value -> value.asString().strip())
                .filter(COUNTRY_SYNTAX.asMatchPredicate())
                .map(country -> normalizeCountry(country.toUpperCase(Locale.ROOT)))
                .distinct()
                .toList();
        return new Destination(region, countries);
    }

    /** Throws {@code bad_region} for a contradiction. A subdivision such as US-CA does not contradict its country. */
    public String resolveRegion(ShopSettings settings) {
        if (countries.isEmpty()) {
            return region == null ? settings.defaultRegion() : region;
        }
        if (countries.size() > 1) {
            throw new DomainException(
                    ErrorCode.INVALID_REGION,
                    "shipping_address has country_code and country " + countries + "; expected the same country");
        }
        String country = countries.getFirst();
        if (region == null) {
            Set<String> regions = settings.taxRates().getRegions();
            return country.equals("UK") && !regions.contains("UK") && regions.contains("GB") ? "GB" : country;
        }
        if (!normalizeCountry(region.split("-", 2)[0]).equals(country)) {
            throw new DomainException(
                    ErrorCode.INVALID_REGION,
                    "region is " + TextValidator.quote(region) + "; expected " + country
                            + ", the country of shipping_address, or no region");
        }
        return region;
    }

    private static String normalizeCountry(String country) {
        return country.equals("GB") ? "UK" : country;
    }
}
