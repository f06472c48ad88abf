package dev.storefront.api.lifecycle.warmup;

import dev.storefront.api.caching.CacheProperties;
import dev.storefront.api.caching.TieredCache;
import dev.storefront.api.cart.CheckoutController;
import dev.storefront.api.cart.QuoteService;
import dev.storefront.api.eventloop.EventLoops;
import dev.storefront.api.health.HealthController;
import dev.storefront.api.home.HomeController;
import dev.storefront.api.home.HomeService;
import dev.storefront.api.httpclient.UpstreamHttpClient;
import dev.storefront.api.pricing.PriceCalculator;
import dev.storefront.api.product.ProductController;
import dev.storefront.api.product.ProductDetailService;
import dev.storefront.api.product.ProductListService;
import dev.storefront.api.product.SortedProductListService;
import dev.storefront.api.search.SearchController;
import dev.storefront.api.search.UpstreamSearch;
import dev.storefront.api.settings.Settings;
import dev.storefront.api.shop.ShopSettingsService;
import dev.storefront.api.web.AdmissionControl;
import dev.storefront.api.web.BuiltInFilter;
import dev.storefront.api.web.ErrorMapper;
import dev.storefront.api.web.RequestMetrics;
import dev.storefront.api.web.WebExtensions;
import dev.storefront.api.web.WebProperties;
import dev.storefront.cache.CatalogVersionTracker;
import dev.storefront.cache.LocalCache;
import dev.storefront.cache.RedisCache;
import dev.storefront.store.shop.SettingValues;
import dev.storefront.store.shop.ShopSettings;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.web.reactive.config.DelegatingWebFluxConfiguration;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import org.springframework.web.server.adapter.WebHttpHandlerBuilder;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/**
 * A second copy of the customer routes, in its own application context and on a loopback port. It has sample data and
 * its own caches and meters, so the warm-up calls no external service and leaves no trace in the real ones.
 */
public final class WarmUpServer implements AutoCloseable {
    private static final long CACHE_BYTES = 1 << 20;
    private static final List<Class<?>> COPIED_COMPONENTS = List.of(
            HealthController.class,
            ProductController.class,
            ProductDetailService.class,
            ProductListService.class,
            SortedProductListService.class,
            SearchController.class,
            HomeController.class,
            HomeService.class,
            CheckoutController.class,
            QuoteService.class,
            TieredCache.class,
            SampleCatalog.class,
            AdmissionControl.class,
            ErrorMapper.class,
            RequestMetrics.class,
            DelegatingWebFluxConfiguration.class);
    /** Matched by type, so that the fast path is copied when it exists. */
    private static final List<Class<?>> COPIED_WEB_TYPES =
            List.of(BuiltInFilter.class, WebFluxConfigurer.class, NettyServerCustomizer.class);

    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
    private final MeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final EventLoops loops;
    private final DisposableServer upstreamServer;
    private final UpstreamHttpClient upstreamClient;
    private final DisposableServer server;

    /** Blocks until its ports are open. */
    public WarmUpServer(ApplicationContext application) {
        loops = application.getBean(EventLoops.class);
        upstreamServer = SampleUpstream.startServer(loops.getGroup());
        upstreamClient = new UpstreamHttpClient(getUrl(upstreamServer), loops.getGroup(), meters);
        registerComponents(application);
        registerSampleDependencies(application.getBean(CacheProperties.class).sameWork());
        context.refresh();

        HttpServer httpServer = HttpServer.create().host("127.0.0.1");
        for (NettyServerCustomizer customizer : context.getBeanProvider(NettyServerCustomizer.class)
                .orderedStream()
                .toList()) {
            httpServer = customizer.apply(httpServer);
        }
        server = httpServer
                .handle(new ReactorHttpHandlerAdapter(
                        WebHttpHandlerBuilder.applicationContext(context).build()))
                .bindNow();
    }

    private void registerComponents(ApplicationContext application) {
        COPIED_COMPONENTS.forEach(context::register);
        COPIED_WEB_TYPES.stream()
                .flatMap(type -> application.getBeansOfType(type).values().stream())
                .map(Object::getClass)
                .filter(type -> type.getPackageName().startsWith(WebProperties.class.getPackageName()))
                .forEach(context::register);
        // A custom filter is not copied, but the warm-up must take the same path as real requests.
        String fastPath = WebExtensions.findNames(application).isEmpty()
                ? application.getEnvironment().getProperty("fast-path", "")
                : "false";
        context.setEnvironment(Settings.createEnvironment(Map.of("FAST_PATH", fastPath)));
    }

    private void registerSampleDependencies(boolean sameWork) {
        CatalogVersionTracker tracker = new CatalogVersionTracker(() -> 0);
        tracker.advance("warm-up", 0, null, 0);
        // Registered as singletons, which the context does not close: the event loops belong to the application.
        List.of(
                        loops,
                        meters,
                        new WebProperties("127.0.0.1", 0, null, Set.of(), 1000),
                        new LocalCache(tracker, sameWork ? 0 : CACHE_BYTES),
                        new RedisCache(tracker, List.of(), ""),
                        new UpstreamSearch(upstreamClient, !sameWork),
                        new ShopSettingsService(ShopSettings.forDemo(SettingValues.NONE)),
                        new PriceCalculator(upstreamClient))
                .forEach(bean -> context.getBeanFactory()
                        .registerSingleton(bean.getClass().getName(), bean));
    }

    public WarmUpClient createClient() {
        return new WarmUpClient(getUrl(server), loops.getGroup(), meters);
    }

    private static URI getUrl(DisposableServer server) {
        return URI.create("http://127.0.0.1:" + server.port());
    }

    @Override
    public void close() {
        server.dispose();
        upstreamClient.close();
        upstreamServer.dispose();
        context.close();
    }
}
