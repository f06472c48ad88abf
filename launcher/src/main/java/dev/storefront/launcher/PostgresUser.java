package dev.storefront.launcher;

import com.sun.security.auth.module.UnixSystem;
import java.nio.file.Path;
import java.util.List;

/** Postgres does not run as root, so under root it runs as nobody, with only CAP_DAC_OVERRIDE. */
final class PostgresUser {
    private static final boolean IS_ROOT = new UnixSystem().getUid() == 0;
    private static final String NOBODY_ID = "65534";

    private PostgresUser() {}

    /** Returns the arguments to prepend to a Postgres command. */
    static List<String> getCommandPrefix() {
        if (!IS_ROOT) {
            return List.of();
        }
        if (Platform.findExecutable("setpriv").isEmpty()) {
            throw new LauncherException("Postgres cannot run as root: run as an ordinary user, or install setpriv");
        }
        return List.of(
                "setpriv",
                "--reuid=" + NOBODY_ID,
                "--regid=" + NOBODY_ID,
                "--clear-groups",
                "--inh-caps=+dac_override",
                "--ambient-caps=+dac_override",
                "--securebits=+no_setuid_fixup"); // Otherwise access(2) ignores the capability.
    }

    static void changeOwner(Path path) {
        if (IS_ROOT) {
            ProcessSpec.of("chown", "chown", "-R", NOBODY_ID + ":" + NOBODY_ID, path.toString())
                    .run();
        }
    }
}
