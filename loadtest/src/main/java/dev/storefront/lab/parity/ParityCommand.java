package dev.storefront.lab.parity;

import dev.storefront.lab.environment.EnvironmentVariables;
import dev.storefront.lab.environment.SettingNames;
import dev.storefront.lab.environment.TestEnvironment;
import dev.storefront.lab.environment.TestEnvironmentSettings;
import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.launcher.LauncherException;
import java.util.Map;
import picocli.CommandLine;

@CommandLine.Command(
        name = "parity",
        description = "Check that every target returns the same responses. Reads TARGETS, MODE, URL and SEED.")
public final class ParityCommand implements Runnable {
    @Override
    public void run() {
        var environment = new EnvironmentVariables(System.getenv());
        SettingNames.validate(environment);
        TestEnvironmentSettings settings = TestEnvironmentSettings.from(environment);
        int seed = environment.getCount("SEED", 1);
        try (TestEnvironment testEnvironment = settings.createEnvironment()) {
            Map<TargetMetadata, String> startupFailures =
                    ParityChecker.checkAllTargets(testEnvironment, settings.productCount(), seed);
            if (!startupFailures.isEmpty()) {
                throw new LauncherException("parity failed: " + String.join("; ", startupFailures.values()));
            }
        }
    }
}
