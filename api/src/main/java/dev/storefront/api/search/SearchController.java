package dev.storefront.api.search;

import dev.storefront.api.json.Json;
import dev.storefront.api.json.JsonFragments;
import dev.storefront.api.web.FastPath;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
public class SearchController {
    private static final JsonFragments.ObjectTemplate RESPONSE = new JsonFragments.ObjectTemplate("query", "results");

    private final SearchService search;

    SearchController(SearchService search) {
        this.search = search;
    }

    @FastPath
    @GetMapping(path = "/search", produces = MediaType.APPLICATION_JSON_VALUE)
    Mono<byte[]> searchProducts(@RequestParam("q") @Nullable String text) {
        SearchQuery query = new SearchQuery(Objects.requireNonNullElse(text, ""));
        return search.findMatching(query).map(results -> RESPONSE.fillValues(Json.write(query.text()), results));
    }
}
