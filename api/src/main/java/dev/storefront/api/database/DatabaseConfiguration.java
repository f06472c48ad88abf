package dev.storefront.api.database;

import dev.storefront.api.eventloop.EventLoops;
import dev.storefront.store.Database;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.catalog.CatalogEditRepository;
import dev.storefront.store.changefeed.CatalogChangeListener;
import dev.storefront.store.inventory.StockRepository;
import dev.storefront.store.order.OrderRepository;
import dev.storefront.store.product.ProductRepository;
import dev.storefront.store.search.ProductSearchRepository;
import dev.storefront.store.shop.ShopRepository;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class DatabaseConfiguration {
    @Bean
    DatabaseUrl databaseUrl(DatabaseProperties properties) {
        return properties.parseUrl();
    }

    @Bean
    Database database(DatabaseUrl url, DatabaseProperties properties, EventLoops loops, MeterRegistry meters) {
        Database database = new Database(url, "storefront", properties.poolSize(), loops.getGroup());
        Gauge.builder("db.pool.connections", database::getInUseConnectionCount)
                .tag("state", "in_use")
                .register(meters);
        Gauge.builder("db.pool.connections", database::getIdleConnectionCount)
                .tag("state", "idle")
                .register(meters);
        Gauge.builder("db.pool.waiting", database::getPendingAcquireCount).register(meters);
        return database;
    }

    @Bean
    ProductRepository productRepository(Database database) {
        return new ProductRepository(database);
    }

    @Bean
    ProductSearchRepository productSearchRepository(Database database) {
        return new ProductSearchRepository(database);
    }

    @Bean
    CatalogEditRepository catalogEditRepository(Database database, CatalogChangeListener listener) {
        return new CatalogEditRepository(database, listener);
    }

    @Bean
    StockRepository stockRepository(Database database) {
        return new StockRepository(database);
    }

    @Bean
    OrderRepository orderRepository(Database database) {
        return new OrderRepository(database);
    }

    @Bean
    ShopRepository shopRepository(Database database) {
        return new ShopRepository(database);
    }
}
