package dev.storefront.lab.environment;

import dev.storefront.lab.result.TargetMetadata;
import dev.storefront.lab.target.Target;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.ShutdownHooks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The targets that were built locally. {@code failures} has the error of each skipped peer, by target name. */
record BuiltTargets(Map<String, Target> targets, List<TargetMetadata> metadata, Map<String, String> failures) {
    /** Throws if a build fails, except that of a peer when {@code skipFailedPeers} is true. */
    static BuiltTargets buildAll(Collection<Target> selectedTargets, boolean skipFailedPeers) {
        var targets = new LinkedHashMap<String, Target>();
        var metadata = new ArrayList<TargetMetadata>();
        var failures = new LinkedHashMap<String, String>();
        for (Target target : selectedTargets) {
            boolean optional = skipFailedPeers && target.peer();
            try {
                if (optional) {
                    System.out.println("Building " + target.name());
                    target.buildWithCapturedOutput();
                } else {
                    target.build();
                }
                metadata.add(TestEnvironmentSettings.describeTarget(target, target.readVersion()));
                targets.put(target.name(), target);
            } catch (LauncherException e) {
                if (!optional || ShutdownHooks.isShuttingDown()) {
                    throw e;
                }
                String error = Redaction.redactText(String.valueOf(e.getMessage()));
                System.out.println("Skipped: " + target.name() + " could not be built: " + error);
                failures.put(target.name(), error.strip().replaceAll("\\s+", " "));
            }
        }
        return new BuiltTargets(targets, List.copyOf(metadata), failures);
    }
}
