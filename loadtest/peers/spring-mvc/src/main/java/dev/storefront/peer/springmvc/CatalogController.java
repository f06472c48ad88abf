package dev.storefront.peer.springmvc;

import dev.storefront.peer.Parameters;
import dev.storefront.peer.ProblemException;
import dev.storefront.peer.Responses.Health;
import dev.storefront.peer.Responses.Home;
import dev.storefront.peer.Responses.Page;
import dev.storefront.peer.Responses.SearchResults;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
class CatalogController {
    private final Store store;
    private final Cache cache;
    private final Upstream upstream;
    private final JsonMapper mapper;
    private final AsyncTaskExecutor executor;

    CatalogController(Store store, Cache cache, Upstream upstream, JsonMapper mapper, AsyncTaskExecutor executor) {
        this.store = store;
        this.cache = cache;
        this.upstream = upstream;
        this.mapper = mapper;
        this.executor = executor;
    }

    @GetMapping("/health")
    Health getHealth() {
        return Health.OK;
    }

    @GetMapping("/ready")
    Health checkReadiness() {
        store.pingDatabase();
        return Health.OK;
    }

    @GetMapping(path = "/products/{id}", produces = MediaType.APPLICATION_JSON_VALUE)
    String getProduct(@PathVariable String id) {
        long productId = Parameters.parseId(id);
        return cache.getOrLoad(
                "product:" + productId,
                () -> store.findProduct(productId)
                        .map(mapper::writeValueAsString)
                        .orElseThrow(() -> ProblemException.createProductNotFound(productId)));
    }

    @GetMapping("/products")
    Page listProducts(
            @RequestParam @Nullable String category,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable String limit) {
        int pageSize = Parameters.parseLimit(limit);
        var rows =
                store.listProducts(Parameters.parseCategory(category), Parameters.parseCursor(cursor), pageSize + 1L);
        return Page.fromRows(rows, pageSize);
    }

    @GetMapping("/search")
    SearchResults searchProducts(@RequestParam @Nullable String q) {
        String query = Parameters.parseSearchQuery(q);
        return new SearchResults(query, upstream.searchProducts(query));
    }

    @GetMapping("/home")
    Home getHome() {
        var topProducts = CompletableFuture.supplyAsync(store::findMostPopular, executor);
        var banner = CompletableFuture.supplyAsync(() -> cache.getOrLoad("banner", store::readBanner), executor);
        return new Home(upstream.searchProducts("featured"), topProducts.join(), banner.join());
    }
}
