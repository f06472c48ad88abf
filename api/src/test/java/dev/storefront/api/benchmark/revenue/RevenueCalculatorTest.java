package dev.storefront.api.benchmark.revenue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.api.error.DomainException;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RevenueCalculatorTest {
    @ParameterizedTest
    @CsvSource({
        "3, 0.99, 297",
        "1, 1.005, 101",
        "1, 0.004999, 0",
        "1, 1.2300000, 123",
        "2, 15e-1, 300",
        "1, 7, 700",
        "1, -0.0, 0",
        "1, 0e99999999999, 0",
        "1, 999999999999.999999, 100000000000000",
        "9223372036854775807, 0.000001, 922337203685478",
        "9007199254740991, 0.01, 9007199254740991",
        "1, 1e12, invalid_order",
        "1, 1000000000000, invalid_order",
        "1, 0.0000001, invalid_order",
        "1, 1e999999999, invalid_order",
        "1, 1e-99999999999, invalid_order",
        "1, -0.01, invalid_order",
        "-1, 1, invalid_order",
        "null, 1, invalid_order",
        "1, null, invalid_order",
        "9007199254740992, 0.01, invalid_order",
        "9223372036854775807, 999999999999, invalid_order",
        "2.0, 1, bad_json",
        "9223372036854775808, 1, bad_json",
        "1, \"1\", bad_json",
        "-1, \"1\", invalid_order",
        "\"1\", -1, bad_json"
    })
    void sumsOneOrderExactlyOrRejectsIt(String qty, String price, String expected) {
        assertThat(calculateResult("[{'qty':%s,'unit_price':%s}]".formatted(qty, price)))
                .isEqualTo(expected);
    }

    /** Each error follows a valid order, so that it is parsed with predicted field names. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'a':1 'qty':1,'unit_price':1}]",
                "{'a' 1,'qty':1,'unit_price':1}]",
                "{'a':1,'qty':1,'unit_price':1,}]",
                "{'a':1,'qty':1,'unit_price':1},]",
                "{'a':1,'qty':1,'unit_price':1]]",
                "{'a':1,'qty':1,'unit_price':1}] []",
                "{'a':1,'qty':1,'unit_price':1}",
                "{'a':1,'qty':01,'unit_price':1}]",
                "{'a':1,'qty':1,'unit_price':1.}]",
                "{'a':+1,'qty':1,'unit_price':1}]",
                "{'a':'\\x','qty':1,'unit_price':1}]",
                "{'a':'\n','qty':1,'unit_price':1}]",
                "{'a':[1 2],'qty':1,'unit_price':1}]",
                "{'a':1,'qty'",
                "7]"
            })
    void rejectsMalformedJsonEvenInSkippedFields(String rest) {
        assertThat(calculateResult("[{'a':1,'qty':1,'unit_price':1}," + rest)).isEqualTo("bad_json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "null", "{}"})
    void rejectsBodyThatIsNotAnArray(String body) {
        assertThat(calculateResult(body)).isEqualTo("bad_json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "{}", "{'qty':1}", "{'qty2':1,'unit_price':1}"})
    void reportsIndexOfIncompleteOrder(String order) {
        assertThatThrownBy(() -> RevenueCalculator.calculateRevenue(toJson("[{'qty':1,'unit_price':1}," + order + "]")))
                .hasMessageStartingWith("orders[1] ");
    }

    @Test
    void returnsZeroForEmptyArray() {
        assertThat(RevenueCalculator.calculateRevenue(toJson(" [ ] "))).isEqualTo(new Revenue(0, 0));
    }

    @Property(seed = "5", tries = 300)
    void roundsDecimalSumOnceForAnyFieldLayout(@ForAll Random random) {
        StringJoiner orders = new StringJoiner(",", "[", "]");
        BigDecimal sum = BigDecimal.ZERO;
        for (int remainingCount = random.nextInt(30); remainingCount > 0; remainingCount--) {
            BigDecimal price = BigDecimal.valueOf(random.nextInt(10_000_000), random.nextInt(-1, 7));
            int qty = random.nextInt(30_000);
            sum = sum.add(price.multiply(BigDecimal.valueOf(qty)));
            List<String> fields = new ArrayList<>(
                    List.of("'qty':" + qty, "'unit_price' : " + price, "'gift':{'qty':[9]}", "'é':0", "'q\\n':'qty'"));
            if (random.nextInt(4) == 0) {
                fields.subList(random.nextInt(2, 6), 5).clear();
                Collections.shuffle(fields, random);
            }
            orders.add("{" + String.join(random.nextBoolean() ? "," : " ,\n ", fields) + "}");
        }

        assertThat(calculateResult(orders.toString()))
                .isEqualTo(
                        sum.movePointRight(2).setScale(0, RoundingMode.HALF_UP).toString());
    }

    /** The cents or the error's code, which a buffered body and a streamed one must agree on. */
    private static String calculateResult(String body) {
        String buffered = formatResult(() -> RevenueCalculator.calculateRevenue(toJson(body)));
        assertThat(formatResult(() -> RevenueCalculator.calculateRevenue(new ByteArrayInputStream(toJson(body)))))
                .isEqualTo(buffered);
        return buffered;
    }

    private static String formatResult(Supplier<Revenue> revenue) {
        try {
            return Long.toString(revenue.get().revenueCents());
        } catch (DomainException e) {
            return e.getCode().getWireName();
        }
    }

    private static byte[] toJson(String singleQuoted) {
        return singleQuoted.replace('\'', '"').getBytes(UTF_8);
    }
}
