package dev.storefront.lab.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.lab.chaos.ExpectedCatalog.Product;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** A passing chaos run is meaningful only if the validator detects invalid and stale responses. */
class ResponseValidatorTest {
    private static final Product MUG = new Product(1, "MUG", "Mug", "A mug.", "home", 0);
    private static final long SECOND = Duration.ofSeconds(1).toNanos();

    private final ExpectedCatalog expectedCatalog = new ExpectedCatalog("");
    private final long changedAt = System.nanoTime() + SECOND;

    ResponseValidatorTest() {
        expectedCatalog.addProduct(MUG, 100);
        expectedCatalog.proposePrice(1);
    }

    @Test
    void acceptsEitherPriceWhileChangeIsUnacknowledged() {
        for (long cents : List.of(100L, 101L)) {
            ResponseValidator validator = validateProductResponse("Mug", cents, "a", changedAt + 9 * SECOND);
            assertThat(validator.getFirstError()).isNull();
            assertThat(validator.getMaxStaleness()).isZero();
        }
    }

    @Test
    void measuresStalenessFromFirstMissedChange() {
        expectedCatalog.commitPrice(1, changedAt, null);
        expectedCatalog.proposePrice(1);
        expectedCatalog.commitPrice(1, changedAt + 2 * SECOND, null);

        assertThat(validateProductResponse("Mug", 100, "a", changedAt + 3 * SECOND)
                        .getMaxStaleness())
                .hasSeconds(3);
    }

    @Test
    void rejectsOldPriceFromInstanceThatChangedIt() {
        expectedCatalog.commitPrice(1, changedAt, "a");

        assertThat(validateProductResponse("Mug", 100, "a", changedAt + 1).getFirstError())
                .contains("instance that changed");
        assertThat(validateProductResponse("Mug", 100, "b", changedAt + 1).getFirstError())
                .isNull();
    }

    @Test
    void rejectsUnknownPriceOrName() {
        assertThat(validateProductResponse("Mug", 102, "a", changedAt).getFirstError())
                .contains("never cost 102");
        assertThat(validateProductResponse("Jug", 100, "a", changedAt).getFirstError())
                .contains("Jug");
    }

    @Test
    void rejectsQuoteWithoutTax() {
        var validator = new ResponseValidator(expectedCatalog, "a", changedAt);
        validator.validateQuote(JsonMapper.shared().readTree("""
                {"lines":[{"sku":"MUG","unit_price_cents":100,"line_total_cents":200}],
                 "subtotal_cents":200,"tax_cents":0,"total_cents":200}"""), List.of(MUG));

        assertThat(validator.getFirstError()).isEqualTo("tax_cents is 0; expected 40");
    }

    private ResponseValidator validateProductResponse(String name, long cents, String instanceUrl, long sentAtNanos) {
        var validator = new ResponseValidator(expectedCatalog, instanceUrl, sentAtNanos);
        String json = """
                {"id":1,"sku":"MUG","name":"%s","description":"A mug.","category":"home","price_cents":%d}""".formatted(name, cents);
        validator.validateProduct(JsonMapper.shared().readTree(json), MUG);
        return validator;
    }
}
