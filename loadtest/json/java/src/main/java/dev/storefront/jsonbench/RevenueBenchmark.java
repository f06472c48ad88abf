package dev.storefront.jsonbench;

import dev.storefront.api.benchmark.revenue.Revenue;
import dev.storefront.api.benchmark.revenue.RevenueCalculator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The service's own parse-and-sum, on the code path for a body of this size, with every result verified. */
@State(Scope.Thread)
public class RevenueBenchmark {
    @Param("")
    public String file = "";

    @Param("0")
    public long expectedCents;

    private byte[] body = {};

    @Setup
    public void readPayload() throws IOException {
        body = Files.readAllBytes(Path.of(file));
    }

    @Benchmark
    public Revenue sumOrders() {
        Revenue revenue = body.length <= RevenueCalculator.MAX_BUFFERED_BYTES
                ? RevenueCalculator.calculateRevenue(body)
                : RevenueCalculator.calculateRevenue(new ByteArrayInputStream(body));
        if (revenue.revenueCents() != expectedCents) {
            throw new IllegalStateException("summed " + revenue.revenueCents() + "; expected " + expectedCents);
        }
        return revenue;
    }
}
