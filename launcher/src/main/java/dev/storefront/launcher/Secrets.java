package dev.storefront.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Generated passwords and tokens, and the files that store them. */
public final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    public static String generateSecret() {
        byte[] bytes = new byte[20];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    public static String readOrCreateSecret(Path file) {
        try {
            if (Files.notExists(file)) {
                writePrivateFile(file, generateSecret());
            }
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new LauncherException("cannot read " + file, e);
        }
    }

    /** Atomically replaces {@code file} with one of mode 0600. */
    public static void writePrivateFile(Path file, String content) {
        try {
            Path stagingFile = Files.createTempFile(file.toAbsolutePath().getParent(), ".staging", "");
            Files.writeString(stagingFile, content, StandardOpenOption.SYNC);
            Files.move(stagingFile, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new LauncherException("cannot write " + file, e);
        }
    }
}
