package dev.storefront.api.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.json.Json;
import dev.storefront.api.text.TextValidator;
import dev.storefront.store.catalog.PriceSchedule;
import dev.storefront.store.product.ProductLimits;
import dev.storefront.store.product.Visibility;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The product fields that an admin sent. Null means unchanged. {@code id} and {@code currentPriceCents} are read-only,
 * and are accepted so that a client can send an edited response back.
 */
record ProductEdit(
        @JsonProperty("id") @Nullable Long id,
        @JsonProperty("sku") @Nullable String sku,
        @JsonProperty("handle") @Nullable String handle,
        @JsonProperty("name") @Nullable String name,
        @JsonProperty("description") @Nullable String description,
        @JsonProperty("category") @Nullable String category,
        @JsonProperty("price_cents") @Nullable Long priceCents,
        @JsonProperty("image_url") @Nullable String imageUrl,
        @JsonProperty("stock") @Nullable Long stock,
        @JsonProperty("track_stock") @Nullable Boolean trackStock,
        @JsonProperty("published") @Nullable Boolean published,
        @JsonProperty("featured") @Nullable Boolean featured,
        @JsonProperty("taxable") @Nullable Boolean taxable,
        @JsonProperty("popularity") @Nullable Long popularity,
        @JsonProperty("backorder") @Nullable Boolean backorder,
        @JsonProperty("tax_class") @Nullable String taxClass,
        @JsonProperty("visibility") @Nullable String visibility,
        @JsonProperty("sale_price_cents") @Nullable Long salePriceCents,
        @JsonProperty("sale_starts_at") @Nullable String saleStartsAt,
        @JsonProperty("sale_ends_at") @Nullable String saleEndsAt,
        @JsonProperty("clear_sale") @Nullable Boolean clearSale,
        @JsonProperty("current_price_cents") @Nullable Long currentPriceCents) {
    private static final long MAX_STOCK = 1_000_000_000;
    private static final Instant MIN_SALE_DATE = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant MAX_SALE_DATE = Instant.parse("9999-12-31T23:59:59.999999Z");

    /** Throws {@code invalid_product} unless this is a complete and valid new product. */
    void validateCreation() {
        if (sku == null || name == null || priceCents == null) {
            throw invalid("A new product requires sku, name and price_cents");
        }
        if (id != null) {
            throw invalid("id is assigned by the server; omit it, or use PATCH /admin/products/" + id);
        }
        validateFields();
        validateSale(new PriceSchedule(priceCents, null, null, null));
    }

    /** Throws {@code invalid_product} unless each field is valid for the product {@code pathId}. */
    void validateUpdate(long pathId) {
        if (id != null && id != pathId) {
            throw invalid("id is " + id + " in the body and " + pathId + " in the path; id cannot be changed");
        }
        validateFields();
    }

    boolean hasSaleFields() {
        return salePriceCents != null || saleStartsAt != null || saleEndsAt != null;
    }

    /** Throws {@code invalid_product} if the sale fields, merged into {@code stored}, would have no effect. */
    void validateSale(PriceSchedule stored) {
        long regularCents = Objects.requireNonNullElse(priceCents, stored.regularPriceCents());
        if (salePriceCents != null && salePriceCents > regularCents) {
            throw invalid("sale_price_cents is " + salePriceCents + "; expected at most price_cents, " + regularCents);
        }
        Instant start = saleStartsAt == null ? stored.saleStartsAt() : parseSaleDate("sale_starts_at", saleStartsAt);
        Instant end = saleEndsAt == null ? stored.saleEndsAt() : parseSaleDate("sale_ends_at", saleEndsAt);
        if (start != null && end != null && !end.isAfter(start)) {
            throw invalid("sale_ends_at is " + end + "; expected a time after sale_starts_at, " + start);
        }
    }

    /** The fields to write, as a JSON object keyed by column name, in which null clears a column. */
    String toColumnsJson() {
        ObjectNode columns = Json.MAPPER.valueToTree(this);
        columns.removeNulls();
        columns.remove(List.of("id", "current_price_cents", "track_stock", "clear_sale"));
        if (Boolean.FALSE.equals(trackStock)) {
            columns.putNull("stock");
        }
        if ("".equals(imageUrl)) {
            columns.putNull("image_url");
        }
        if (Boolean.TRUE.equals(clearSale)) {
            columns.putNull("sale_price_cents").putNull("sale_starts_at").putNull("sale_ends_at");
        }
        putSaleDate(columns, "sale_starts_at", saleStartsAt);
        putSaleDate(columns, "sale_ends_at", saleEndsAt);
        return columns.toString();
    }

    private static void putSaleDate(ObjectNode columns, String field, @Nullable String text) {
        if (text != null) {
            columns.put(field, Objects.toString(parseSaleDate(field, text), null));
        }
    }

    /** Returns null for an empty {@code text}, which removes the date. */
    private static @Nullable Instant parseSaleDate(String field, String text) {
        if (text.isEmpty()) {
            return null;
        }
        try {
            Instant instant = OffsetDateTime.parse(text).toInstant().truncatedTo(ChronoUnit.MICROS);
            if (instant.isBefore(MIN_SALE_DATE) || instant.isAfter(MAX_SALE_DATE)) {
                throw invalid(field + " is " + TextValidator.quote(text) + "; expected a UTC year from 1 to 9999");
            }
            return instant;
        } catch (DateTimeParseException _) {
            throw invalid(field + " is " + TextValidator.quote(text)
                    + "; expected a time with an offset, such as 2027-11-26T09:00:00+01:00, or \"\" for none");
        }
    }

    private void validateFields() {
        validateByteLength("sku", sku, 1, ProductLimits.MAX_SKU_BYTES);
        validateByteLength("handle", handle, 0, ProductLimits.MAX_HANDLE_BYTES);
        validateByteLength("name", name, 1, ProductLimits.MAX_NAME_BYTES);
        validateByteLength("category", category, 0, ProductLimits.MAX_CATEGORY_BYTES);
        validateByteLength("image_url", imageUrl, 0, ProductLimits.MAX_IMAGE_URL_BYTES);
        validateByteLength("tax_class", taxClass, 0, ProductLimits.MAX_TAX_CLASS_BYTES);
        validateText("description", description, ProductLimits.MAX_DESCRIPTION_CODE_POINTS);
        if (sku != null && TextValidator.hasControlCharacter(sku)) {
            throw invalid("sku " + TextValidator.quote(sku) + " has a control character");
        }
        if (visibility != null && Visibility.fromWireName(visibility).isEmpty()) {
            throw invalid("visibility is " + TextValidator.quote(visibility) + "; expected one of "
                    + Arrays.stream(Visibility.values())
                            .map(Visibility::getWireName)
                            .toList());
        }
        validatePrices();
        validateStock();
    }

    private void validatePrices() {
        validateRange("price_cents", priceCents, 0, ProductLimits.MAX_PRICE_CENTS);
        validateRange("sale_price_cents", salePriceCents, 0, ProductLimits.MAX_PRICE_CENTS);
        if (currentPriceCents != null && id == null) {
            throw invalid("current_price_cents is read-only; set price_cents or sale_price_cents");
        }
        if (Boolean.TRUE.equals(clearSale) && hasSaleFields()) {
            throw invalid("clear_sale is true, so sale_price_cents, sale_starts_at and sale_ends_at must be absent");
        }
    }

    private void validateStock() {
        // The response for a product with units on backorder has negative stock.
        validateRange("stock", stock, Boolean.TRUE.equals(backorder) ? -MAX_STOCK : 0, MAX_STOCK);
        if (stock != null && Boolean.FALSE.equals(trackStock)) {
            throw invalid("stock is set, so track_stock cannot be false");
        }
        if (stock == null && Boolean.TRUE.equals(trackStock)) {
            throw invalid("track_stock is true, so stock is required");
        }
    }

    private static void validateByteLength(String field, @Nullable String value, int minBytes, int maxBytes) {
        if (value == null) {
            return;
        }
        validateStorable(field, value);
        int byteCount = value.getBytes(UTF_8).length;
        if (byteCount < minBytes || byteCount > maxBytes) {
            throw invalid(field + " has " + byteCount + " bytes in UTF-8; expected " + minBytes + " to " + maxBytes);
        }
    }

    static void validateText(String field, @Nullable String value, int maxCodePoints) {
        if (value == null) {
            return;
        }
        validateStorable(field, value);
        int codePointCount = value.codePointCount(0, value.length());
        if (codePointCount > maxCodePoints) {
            throw invalid(field + " has " + codePointCount + " characters; expected at most " + maxCodePoints);
        }
    }

    private static void validateStorable(String field, String value) {
        if (TextValidator.isUnstorable(value)) {
            throw invalid(field + " has U+0000 or an unpaired surrogate");
        }
    }

    private static void validateRange(String field, @Nullable Long value, long min, long max) {
        if (value != null && (value < min || value > max)) {
            throw invalid(field + " is " + value + "; expected " + min + " to " + max);
        }
    }

    static DomainException invalid(String message) {
        return new DomainException(ErrorCode.INVALID_PRODUCT, message);
    }
}
