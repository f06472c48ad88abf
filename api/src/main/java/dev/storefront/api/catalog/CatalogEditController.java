package dev.storefront.api.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.storefront.api.web.RequestParameters;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
class CatalogEditController {
    record Banner(@JsonProperty("text") @Nullable String text) {}

    private final CatalogEditService edits;

    CatalogEditController(CatalogEditService edits) {
        this.edits = edits;
    }

    @PostMapping("/admin/products")
    Mono<ResponseEntity<AdminProductView>> createProduct(@RequestBody ProductEdit edit) {
        return edits.createProduct(edit)
                .map(saved -> ResponseEntity.created(
                                URI.create("/products/" + saved.product().id()))
                        .body(AdminProductView.fromProduct(saved)));
    }

    @PatchMapping("/admin/products/{id}")
    Mono<AdminProductView> updateProduct(@PathVariable String id, @RequestBody ProductEdit edit) {
        return edits.updateProduct(RequestParameters.parseId(id), edit).map(AdminProductView::fromProduct);
    }

    @PutMapping("/admin/banner")
    Mono<Banner> setBanner(@RequestBody Banner banner) {
        return edits.setBanner(banner.text()).map(Banner::new);
    }
}
