package dev.storefront.lab.environment;

import dev.storefront.lab.target.Spelling;
import dev.storefront.launcher.LauncherException;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Rejects misspelled settings, which would otherwise leave their defaults in effect. */
public final class SettingNames {
    private static final List<String> LAB_SETTINGS = List.of("""
            TARGETS MODE URL SCENARIO PROFILE RATE VUS PLAN DURATION WARMUP MAX_WARMUP REPEATS QUICK SVC_CPUS SVC_MEM
            DB_POOL_SIZE DEMO_PRODUCTS SKEW SEED PARITY OUT DRY_RUN FLAMEGRAPH BASE THRESHOLD COST_RATE COST_P99_MS
            CPU_HOUR_PRICE GIB_HOUR_PRICE LATENCY_MS JITTER_MS MOCK_JAVA_OPTS
            """.strip().split("\\s+"));

    /** These locate the toolchain, or are settings of make run that the lab is documented to ignore. */
    private static final List<String> OTHER_ACCEPTED_NAMES = List.of(
            "JAVA_HOME",
            "POSTGRES_BIN",
            "PATH",
            "TMPDIR",
            "XDG_CACHE_HOME",
            "PORT",
            "DATA_DIR",
            "DATABASE_URL",
            "REDIS_URL");

    /** Variables of other programs that are one edit from a setting. */
    private static final List<String> UNRELATED_NAMES = List.of("TARGET", "PROCFILE");

    /** Too many ordinary words are one edit from a shorter name, such as DATE from RATE. */
    private static final int MIN_NEAR_MISS_LENGTH = 6;

    private SettingNames() {}

    /** Every name on make's command line must be known. The rest of the environment is checked for near misses. */
    public static void validate(EnvironmentVariables environment) {
        List<String> settings = Stream.concat(LAB_SETTINGS.stream(), TargetConfiguration.FORWARDED_VARIABLES.stream())
                .toList();
        for (String name : environment
                .getString("STOREFRONT_EXPLICIT_VARIABLES")
                .orElse("")
                .split(" +", -1)) {
            if (!name.isEmpty() && !settings.contains(name) && !OTHER_ACCEPTED_NAMES.contains(name)) {
                throw new LauncherException("unknown setting " + name + "; the nearest valid name is "
                        + Spelling.findNearest(name, settings) + ". To pass a variable to a target, add env." + name
                        + " to its descriptor; to pass it to a build, export it");
            }
        }
        for (String name : new TreeSet<>(environment.variables().keySet())) {
            String nearest = Spelling.findNearest(name, LAB_SETTINGS);
            if (isNearMiss(name, nearest)
                    && environment.getString(name).isPresent()
                    && environment.getString(nearest).isEmpty()) {
                throw new LauncherException(
                        "the environment has " + name + ", which is not a setting; the nearest valid name is " + nearest
                                + ". Rename or unset it, or set " + nearest + " too");
            }
        }
    }

    /** A name that extends a setting, such as PROFILER, is assumed to belong to another program. */
    private static boolean isNearMiss(String name, String setting) {
        return setting.length() >= MIN_NEAR_MISS_LENGTH
                && !name.contains(setting)
                && !UNRELATED_NAMES.contains(name)
                && Spelling.computeEditDistance(name, setting) == 1;
    }
}
