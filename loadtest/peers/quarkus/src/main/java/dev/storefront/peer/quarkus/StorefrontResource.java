package dev.storefront.peer.quarkus;

import static io.smallrye.mutiny.vertx.UniHelper.toUni;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.peer.Cart;
import dev.storefront.peer.Parameters;
import dev.storefront.peer.PricedCart;
import dev.storefront.peer.PricedCart.Quote;
import dev.storefront.peer.ProblemException;
import dev.storefront.peer.Responses.Health;
import dev.storefront.peer.Responses.Home;
import dev.storefront.peer.Responses.Page;
import dev.storefront.peer.Responses.SearchResults;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Objects;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.RestPath;

/** The storefront's benchmarked endpoints. Every method runs on an event loop. */
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public class StorefrontResource {
    private final Store store;
    private final Cache cache;
    private final Upstream upstream;
    private final Json json;
    private final String currency;
    private final String defaultRegion;

    StorefrontResource(
            Store store,
            Cache cache,
            Upstream upstream,
            Json json,
            @ConfigProperty(name = "currency", defaultValue = "GBP") String currency,
            @ConfigProperty(name = "default.region", defaultValue = "UK") String defaultRegion) {
        this.store = store;
        this.cache = cache;
        this.upstream = upstream;
        this.json = json;
        this.currency = currency;
        this.defaultRegion = defaultRegion;
    }

    @GET
    @Path("health")
    @NonBlocking
    public Health getHealth() {
        return Health.OK;
    }

    @GET
    @Path("ready")
    public Uni<Health> checkReadiness() {
        return toUni(store.pingDatabase().map(Health.OK));
    }

    @GET
    @Path("products/{id}")
    public Uni<byte[]> getProduct(@RestPath String id) {
        long productId = Parameters.parseId(id);
        return toUni(cache.getOrLoad(
                "product:" + productId, () -> store.getProduct(productId).map(json::encodeValue)));
    }

    @GET
    @Path("products")
    public Uni<Page> listProducts(HttpServerRequest request) {
        MultiMap parameters = parseQuery(request);
        int pageSize = Parameters.parseLimit(parameters.get("limit"));
        return toUni(store.listProducts(
                        Parameters.parseCategory(parameters.get("category")),
                        Parameters.parseCursor(parameters.get("cursor")),
                        pageSize + 1L)
                .map(rows -> Page.fromRows(rows, pageSize)));
    }

    @GET
    @Path("search")
    public Uni<SearchResults> searchProducts(HttpServerRequest request) {
        String query = Parameters.parseSearchQuery(parseQuery(request).get("q"));
        return toUni(upstream.searchProducts(query).map(results -> new SearchResults(query, results)));
    }

    @GET
    @Path("home")
    public Uni<Home> getHome() {
        var featured = upstream.searchProducts("featured");
        var topProducts = store.findMostPopular();
        var banner = cache.getOrLoad("banner", () -> store.readBanner().map(text -> text.getBytes(UTF_8)));
        return toUni(Future.all(featured, topProducts, banner)
                .map(_ -> new Home(featured.result(), topProducts.result(), new String(banner.result(), UTF_8))));
    }

    // The body is a byte array because it is JSON whatever its Content-Type.
    @POST
    @Path("cart/checkout")
    public Uni<Quote> createQuote(byte[] body) {
        if (body.length > Cart.MAX_BODY_BYTES) {
            throw ProblemException.fromStatus(413);
        }
        Cart cart = json.decodeValue(body, Cart.class, Cart::createBadJson);
        var quantities = cart.sumQuantities();
        String region = Objects.requireNonNullElse(cart.region(), defaultRegion);
        return toUni(store.findPrices(quantities.keySet()).compose(prices -> {
            var pricedCart = PricedCart.calculateTotals(quantities, prices);
            return upstream.calculateTax(pricedCart.taxableCents(), region)
                    .map(taxCents -> pricedCart.toQuote(taxCents, currency));
        }));
    }

    // Not @RestQuery, which treats a semicolon as a parameter separator.
    private static MultiMap parseQuery(HttpServerRequest request) {
        return request.params(/* semicolonIsNormalChar= */ true);
    }
}
