package dev.storefront.lab.shop;

import dev.storefront.launcher.LauncherException;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "bench-shop", description = "Times every route and command of a small and a large shop.")
public final class BenchShopCommand implements Callable<Integer> {
    private static final int MIN_ROW_COUNT = 1000;
    private static final int MAX_ROW_COUNT = 1_400_000;
    private static final int LARGE_REPORT_TARGET_COUNT = 12;

    @Option(
            names = "--rows",
            defaultValue = "${env:ROWS:-1000000}",
            description = "Products in the large catalog (ROWS). The small one has a hundredth, and at least 1,000.")
    int rowCount;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rowCount < MIN_ROW_COUNT || rowCount > MAX_ROW_COUNT) {
            throw new LauncherException("ROWS is " + rowCount + "; expected " + MIN_ROW_COUNT + " to " + MAX_ROW_COUNT
                    + ", which fits the upload limit");
        }
        ShopResult small = ShopBenchmark.measureShop(Math.max(MIN_ROW_COUNT, rowCount / 100), 1);
        ShopResult large = ShopBenchmark.measureShop(rowCount, LARGE_REPORT_TARGET_COUNT);
        System.out.print(ShopReport.formatReport(small, large));
        return 0;
    }
}
