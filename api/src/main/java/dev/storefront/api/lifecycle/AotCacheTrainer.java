package dev.storefront.api.lifecycle;

import dev.storefront.api.StorefrontApplication;
import dev.storefront.store.shop.ShopMetadata;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.springframework.boot.SpringApplication;

/** Starts and warms up the service with no servers behind it, so that any build can record the JVM's AOT cache. */
public final class AotCacheTrainer {
    static final String PROFILE = "aot-training";

    private AotCacheTrainer() {}

    public static void runTraining() throws IOException {
        // A local socket that never responds stands in for every server.
        try (ServerSocket unresponsiveServer = new ServerSocket(0, 100, InetAddress.getLoopbackAddress())) {
            String address =
                    unresponsiveServer.getInetAddress().getHostAddress() + ":" + unresponsiveServer.getLocalPort();
            SpringApplication application = StorefrontApplication.createApplication(Map.of(
                    "PORT", "0",
                    "DATABASE_URL", "postgres://training:training@" + address + "/training?sslmode=disable",
                    "REDIS_URL", "redis://" + address,
                    "UPSTREAM_URL", "http://" + address,
                    "DRAIN_SECONDS", "0"));
            application.setAdditionalProfiles(PROFILE);
            application.addInitializers(context -> context.getBeanFactory()
                    .registerSingleton("shopMetadata", new ShopMetadata(ShopMetadata.EXPECTED_SCHEMA_VERSION, true)));
            application.run().close();
        }
    }
}
