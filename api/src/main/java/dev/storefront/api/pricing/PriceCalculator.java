package dev.storefront.api.pricing;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.httpclient.UpstreamHttpClient;
import dev.storefront.api.text.TextValidator;
import dev.storefront.store.order.Totals;
import dev.storefront.store.product.Price;
import dev.storefront.store.shop.InvalidSettingException;
import dev.storefront.store.shop.ShopSettings;
import dev.storefront.store.shop.TaxRates;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/**
 * The one calculation of totals, from prices and settings that the caller has loaded. An order stores the result
 * unchanged. An upstream tax service replaces only the standard rate: it cannot be told a tax class.
 */
@Service
public class PriceCalculator {
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    private final @Nullable TaxServiceClient taxService;

    public PriceCalculator(@Nullable UpstreamHttpClient upstream) {
        taxService = upstream == null ? null : new TaxServiceClient(upstream);
    }

    /** Throws, or fails with, {@code unknown_sku} for the first SKU without a price, and then {@code bad_region}. */
    public Mono<Totals> calculateTotals(
            ShopSettings settings,
            Map<String, Integer> quantityBySku,
            Destination destination,
            Function<String, @Nullable Price> priceBySku) {
        List<Price> prices = new ArrayList<>(quantityBySku.size());
        quantityBySku.keySet().forEach(sku -> prices.add(requirePrice(sku, priceBySku.apply(sku))));
        String region = destination.resolveRegion(settings);
        requireRates(settings, region);

        List<Totals.Line> lines = new ArrayList<>(prices.size());
        // Sorted, because compareTo treats 5 and 5.0 as one rate and equals does not.
        Map<BigDecimal, Long> centsByRate = new TreeMap<>();
        long centsForTaxService = 0;
        for (int qty : quantityBySku.values()) {
            Price price = prices.get(lines.size());
            long lineTotalCents = Math.multiplyExact(price.cents(), qty);
            BigDecimal rate = findRate(settings.taxRates(), region, price);
            lines.add(new Totals.Line(price.sku(), qty, price.cents(), lineTotalCents, rate));
            if (rate == null) {
                centsForTaxService += lineTotalCents;
            } else {
                centsByRate.merge(rate, lineTotalCents, Math::addExact);
            }
        }
        long taxCents = sumTax(centsByRate, settings.isTaxIncluded());
        return taxService == null
                ? Mono.just(createTotals(settings, lines, taxCents))
                : taxService
                        .calculateTax(centsForTaxService, region)
                        .map(serviceTaxCents ->
                                createTotals(settings, lines, Math.addExact(taxCents, serviceTaxCents)));
    }

    private static Price requirePrice(String sku, @Nullable Price price) {
        if (price == null) {
            throw new DomainException(
                    ErrorCode.UNKNOWN_SKU, "No published product has sku " + TextValidator.quote(sku));
        }
        return price;
    }

    private void requireRates(ShopSettings settings, String region) {
        try {
            // Startup has validated the settings, but another process can have changed them since.
            settings.validateForPricing(taxService != null);
        } catch (InvalidSettingException e) {
            throw new DomainException(ErrorCode.UNAVAILABLE, "The shop's tax settings are invalid; see its log", e);
        }
        Set<String> regions = settings.taxRates().getRegions();
        if (taxService == null && !regions.contains(region)) {
            throw new InvalidRegionException(region, "one of " + String.join(", ", regions));
        }
    }

    /** Returns the percentage, or null if the tax service determines it. */
    private @Nullable BigDecimal findRate(TaxRates rates, String region, Price price) {
        if (!price.taxable()) {
            return BigDecimal.ZERO;
        }
        if (taxService != null && TaxRates.isStandardClass(price.taxClass())) {
            return null;
        }
        BigDecimal rate = rates.findPercent(region, price.taxClass());
        if (rate == null) {
            throw new DomainException(
                    ErrorCode.INVALID_REGION,
                    "sku " + TextValidator.quote(price.sku()) + " has tax_class "
                            + TextValidator.quote(price.taxClass())
                            + ", which has no rate in region " + TextValidator.quote(region)
                            + "; the shop's TAX_RATES needs an entry of the form REGION:CLASS=PERCENT");
        }
        return rate;
    }

    /** Rounds half up, once for each rate. */
    private static long sumTax(Map<BigDecimal, Long> centsByRate, boolean taxIncluded) {
        long taxCents = 0;
        for (Map.Entry<BigDecimal, Long> entry : centsByRate.entrySet()) {
            BigDecimal rate = entry.getKey();
            taxCents += rate.multiply(BigDecimal.valueOf(entry.getValue()))
                    .divide(taxIncluded ? HUNDRED.add(rate) : HUNDRED, 0, RoundingMode.HALF_UP)
                    .longValueExact();
        }
        return taxCents;
    }

    private static Totals createTotals(ShopSettings settings, List<Totals.Line> lines, long taxCents) {
        long subtotalCents = 0;
        for (Totals.Line line : lines) {
            subtotalCents = Math.addExact(subtotalCents, line.lineTotalCents());
        }
        boolean taxIncluded = settings.isTaxIncluded();
        long totalCents = taxIncluded ? subtotalCents : Math.addExact(subtotalCents, taxCents);
        return new Totals(
                lines, subtotalCents, taxCents, totalCents, settings.currency().getCurrencyCode(), taxIncluded);
    }
}
