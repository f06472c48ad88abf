package dev.storefront.api.pricing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.store.order.Totals;
import dev.storefront.store.product.Price;
import dev.storefront.store.shop.SettingValues;
import dev.storefront.store.shop.ShopSettings;
import java.math.BigInteger;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PriceCalculatorTest {
    private static final String TAX_RATES = "UK=20,UK:reduced-rate=5,UK:same-rate=5.00,UK:fraction=8.123456,UK:max=100";
    private static final long MICROS_PER_WHOLE = 100_000_000;
    /** The rates of {@link #TAX_RATES}, in millionths of a percent. */
    private static final Map<String, Long> MICROS_BY_CLASS = Map.of(
            "", 20_000_000L,
            "standard", 20_000_000L,
            "reduced-rate", 5_000_000L,
            "same-rate", 5_000_000L,
            "fraction", 8_123_456L,
            "max", MICROS_PER_WHOLE,
            "zero-rate", 0L);

    record Item(long priceCents, int qty, boolean taxable, String taxClass) {}

    @Provide
    Arbitrary<List<Item>> generateCarts() {
        return Combinators.combine(
                        Arbitraries.longs().between(0, 1_000_000_000),
                        Arbitraries.integers().between(1, 10_000),
                        Arbitraries.of(true, false),
                        Arbitraries.of(
                                MICROS_BY_CLASS.keySet().stream().sorted().toList()))
                .as(Item::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(30);
    }

    @Property(seed = "11", tries = 500)
    void matchesIntegerArithmeticRoundedOncePerRate(
            @ForAll("generateCarts") List<Item> items, @ForAll boolean taxIncluded) {
        Map<Long, Long> centsByMicros = new HashMap<>();
        items.forEach(item -> centsByMicros.merge(
                item.taxable() ? MICROS_BY_CLASS.get(item.taxClass()) : 0, item.priceCents() * item.qty(), Long::sum));
        long expectedSubtotal =
                centsByMicros.values().stream().mapToLong(Long::longValue).sum();
        long expectedTax = centsByMicros.entrySet().stream()
                .mapToLong(group -> divideHalfUp(
                        BigInteger.valueOf(group.getValue()).multiply(BigInteger.valueOf(group.getKey())),
                        MICROS_PER_WHOLE + (taxIncluded ? group.getKey() : 0)))
                .sum();

        Totals totals = calculateTotals(items, taxIncluded);

        assertThat(totals.subtotalCents()).isEqualTo(expectedSubtotal);
        assertThat(totals.lines().stream()
                        .mapToLong(Totals.Line::lineTotalCents)
                        .sum())
                .isEqualTo(expectedSubtotal);
        assertThat(totals.taxCents()).isEqualTo(expectedTax);
        assertThat(totals.totalCents()).isEqualTo(expectedSubtotal + (taxIncluded ? 0 : expectedTax));
    }

    @Example
    void roundsHalfUpOnceForClassesWithEqualRates() {
        List<Item> items = List.of(new Item(10, 1, true, "reduced-rate"), new Item(10, 1, true, "same-rate"));

        assertThat(calculateTotals(items, false).taxCents()).isEqualTo(1);
        assertThat(calculateTotals(items.subList(0, 1), false).taxCents()).isEqualTo(1);
        assertThat(calculateTotals(List.of(new Item(3, 1, true, "")), true).taxCents())
                .isEqualTo(1);
    }

    @Example
    void doesNotOverflowAtCartLimits() {
        List<Item> items = Collections.nCopies(500, new Item(1_000_000_000, 10_000, true, "max"));

        assertThat(calculateTotals(items, false).totalCents()).isEqualTo(10_000_000_000_000_000L);
        assertThat(calculateTotals(items, true).taxCents()).isEqualTo(2_500_000_000_000_000L);
    }

    private static long divideHalfUp(BigInteger dividend, long divisor) {
        return dividend.shiftLeft(1)
                .add(BigInteger.valueOf(divisor))
                .divide(BigInteger.valueOf(2 * divisor))
                .longValueExact();
    }

    private static Totals calculateTotals(List<Item> items, boolean taxIncluded) {
        Map<String, Integer> quantityBySku = new LinkedHashMap<>();
        Map<String, Price> priceBySku = new HashMap<>();
        for (Item item : items) {
            String sku = "P" + priceBySku.size();
            quantityBySku.put(sku, item.qty());
            priceBySku.put(sku, new Price(sku, item.priceCents(), item.taxable(), item.taxClass()));
        }
        ShopSettings settings = ShopSettings.forDemo(new SettingValues(null, TAX_RATES, null, taxIncluded, null));
        return new PriceCalculator(null)
                .calculateTotals(settings, quantityBySku, Destination.fromRequest(null, null), priceBySku::get)
                .block();
    }
}
