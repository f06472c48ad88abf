package dev.storefront.lab.chaos;

import dev.storefront.lab.stack.LocalStack;
import dev.storefront.launcher.HttpProbe;
import dev.storefront.launcher.Polling;
import dev.storefront.launcher.Ports;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;

/**
 * Two instances on a temporary stack, with a proxy in front of the upstream. Only one has its in-process cache enabled,
 * so both cache tiers serve responses throughout.
 */
final class ChaosTestEnvironment implements AutoCloseable {
    final LocalStack stack = LocalStack.start();
    final FaultInjectingProxy upstreamProxy =
            new FaultInjectingProxy(stack.getMock().getPort());
    final String adminToken = Secrets.generateSecret();
    final ExpectedCatalog expectedCatalog =
            ExpectedCatalog.read(stack.getPostgres().getUrl());
    final RequestGenerator requestGenerator = new RequestGenerator(expectedCatalog);
    final ValidatingClient client = new ValidatingClient(expectedCatalog);
    final List<ServiceInstance> instances;

    /** The instances that receive the background load. */
    final List<ServiceInstance> activeInstances = new CopyOnWriteArrayList<>();

    private int probeCount;
    private @Nullable ShopFixture shop;

    ChaosTestEnvironment() {
        upstreamProxy.listen();
        var second = CompletableFuture.supplyAsync(() -> startInstance("java-same-work", "second", Map.of()));
        instances = List.of(startInstance("java", "first", Map.of()), second.join());
        activeInstances.addAll(instances);
    }

    /** Starts an additional instance on the same servers. It receives no background load. */
    ServiceInstance startInstance(String target, String name, Map<String, String> extraSettings) {
        var settings = new HashMap<>(stack.getServiceEnvironment());
        List.of("CURRENCY", "DEFAULT_REGION", "MAX_IN_FLIGHT").forEach(setting -> settings.put(setting, ""));
        settings.put("UPSTREAM_URL", "http://" + Ports.LOOPBACK + ":" + upstreamProxy.getPort());
        settings.put("ADMIN_TOKEN", adminToken);
        settings.put("JAVA_OPTS", "-Dio.netty.leakDetection.level=simple");
        settings.putAll(extraSettings);
        return new ServiceInstance(target, settings, stack.getLogFile(name));
    }

    /** Started on first use, because most faults do not need it. */
    ShopFixture getShop(int productCount) {
        if (shop == null) {
            shop = new ShopFixture(this, productCount);
        }
        return shop;
    }

    /** {@code json} is the body of the mock's PUT /faults. */
    void setMockFaults(String json) {
        client.sendExpectingSuccess("PUT", stack.getMock().getUrl() + "/faults", json);
    }

    /**
     * Whether every instance is ready, reaches the upstream, and writes to Redis, which requires a current change feed.
     */
    boolean isHealthy() {
        return instances.stream()
                .allMatch(instance -> HttpProbe.getStatus(instance.getUrl() + "/ready") == 200
                        && HttpProbe.getStatus(instance.getUrl() + "/home") == 200
                        && writesToRedis(instance));
    }

    private boolean writesToRedis(ServiceInstance instance) {
        long id = RequestGenerator.MAX_REQUESTED_PRODUCT_ID
                + 1L
                + probeCount++ % (Project.DEFAULT_DEMO_PRODUCT_COUNT - RequestGenerator.MAX_REQUESTED_PRODUCT_ID);
        try (Jedis redis = stack.getRedis().connect()) {
            return HttpProbe.getStatus(instance.getUrl() + "/products/" + id) == 200
                    && Polling.waitUntil(
                            Duration.ofMillis(50),
                            () -> !redis.keys("*:product:" + id).isEmpty());
        }
    }

    List<String> readNewLogLines() {
        var lines = new ArrayList<String>();
        instances.forEach(instance -> lines.addAll(instance.readNewLogLines()));
        return lines;
    }

    @Override
    public void close() {
        instances.forEach(instance -> instance.getProcess().kill());
        instances.forEach(ServiceInstance::close);
        if (shop != null) {
            shop.close();
        }
        upstreamProxy.close();
        stack.close();
    }
}
