package dev.storefront.lab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.storefront.launcher.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class CachePrimerTest {
    @Test
    void requestsEveryProductAndBannerOnce() throws IOException {
        var paths = new ConcurrentLinkedQueue<String>();
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        HttpServer server = HttpServer.create(address, 0, "/", exchange -> {
            paths.add(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        server.start();
        try {
            new CachePrimer(
                            "http://" + Ports.LOOPBACK + ":"
                                    + server.getAddress().getPort(),
                            Optional.empty(),
                            "mixed",
                            3)
                    .primeCaches();
        } finally {
            server.stop(0);
        }

        assertThat(paths).containsExactlyInAnyOrder("/products/1", "/products/2", "/products/3", "/home");
    }

    @Test
    void limitsProductsAndSkipsUncachedScenarios() {
        assertThat(CachePrimer.listRequests("browse", 1_000_000)).hasSize(10_000);
        assertThat(CachePrimer.listRequests("search", 100)).isEmpty();
    }
}
