package dev.storefront.lab.target;

import dev.storefront.launcher.ChildProcess;
import dev.storefront.launcher.cli.ParentProcessMonitor;
import dev.storefront.launcher.cli.RunSettings;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "api", description = "Starts the API named by TARGET against the servers named in the environment.")
public final class ApiCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        ParentProcessMonitor.exitWhenMakeExits();
        var settings = new RunSettings(System.getenv());
        Target target = Target.findByName(settings.get("TARGET").orElse("java"));
        settings.require("DATABASE_URL");
        settings.require("REDIS_URL");
        settings.requireFreePort();
        target.build();
        try (ChildProcess api = target.createServerSpec(
                        Map.of("HOST", settings.getHost(), "PORT", Integer.toString(settings.getPort())))
                .start()) {
            return api.waitFor();
        }
    }
}
