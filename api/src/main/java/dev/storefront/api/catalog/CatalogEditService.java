package dev.storefront.api.catalog;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.product.ProductNotFoundException;
import dev.storefront.api.shop.ShopSettingsService;
import dev.storefront.api.text.TextValidator;
import dev.storefront.store.catalog.AdminProduct;
import dev.storefront.store.catalog.CatalogEditRepository;
import dev.storefront.store.catalog.DuplicateSkuException;
import dev.storefront.store.shop.ShopSettings;
import dev.storefront.store.shop.TaxRates;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/** Edits single products and the banner. The repository refreshes this instance's caches before it returns. */
@Service
class CatalogEditService {
    private static final int MAX_BANNER_LENGTH = 10_000;

    private final CatalogEditRepository repository;
    private final ShopSettingsService settings;

    CatalogEditService(CatalogEditRepository repository, ShopSettingsService settings) {
        this.repository = repository;
        this.settings = settings;
    }

    Mono<AdminProduct> createProduct(ProductEdit edit) {
        edit.validateCreation();
        return validateTaxClass(edit.taxClass())
                .then(mapDuplicateSku(repository.createProduct(edit.toColumnsJson()), edit));
    }

    Mono<AdminProduct> updateProduct(long id, ProductEdit edit) {
        edit.validateUpdate(id);
        // Not atomic with the update: a sale that a concurrent edit makes invalid merely has no effect.
        Mono<?> saleValidation =
                edit.hasSaleFields() ? repository.findPriceSchedule(id).doOnNext(edit::validateSale) : Mono.empty();
        return saleValidation
                .then(validateTaxClass(edit.taxClass()))
                .then(mapDuplicateSku(repository.updateProduct(id, edit.toColumnsJson()), edit))
                .switchIfEmpty(Mono.error(() -> new ProductNotFoundException(id)));
    }

    Mono<String> setBanner(@Nullable String text) {
        if (text == null) {
            throw ProductEdit.invalid("text is missing; send \"\" for no banner");
        }
        ProductEdit.validateText("text", text, MAX_BANNER_LENGTH);
        return repository.setBanner(text);
    }

    /** A product whose class has no rate in any region could not be ordered. */
    private Mono<Void> validateTaxClass(@Nullable String taxClass) {
        if (taxClass == null || TaxRates.isStandardClass(taxClass)) {
            return Mono.empty();
        }
        return settings.loadSettings()
                .map(ShopSettings::taxRates)
                .filter(rates ->
                        rates.getRegions().stream().noneMatch(region -> rates.findPercent(region, taxClass) != null))
                .flatMap(_ -> Mono.error(ProductEdit.invalid("tax_class " + TextValidator.quote(taxClass)
                        + " has no rate; add REGION:CLASS=PERCENT to TAX_RATES, or send \"\" for the standard rate")));
    }

    private static Mono<AdminProduct> mapDuplicateSku(Mono<AdminProduct> write, ProductEdit edit) {
        return write.onErrorMap(
                DuplicateSkuException.class,
                _ -> new DomainException(
                        ErrorCode.DUPLICATE_SKU,
                        "Another product has sku " + TextValidator.quote(String.valueOf(edit.sku()))));
    }
}
