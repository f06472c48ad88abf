package dev.storefront.launcher.cli;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Ports;
import dev.storefront.store.DatabaseUrl;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The environment variables that the launcher reads; the service validates the rest. Empty means unset. */
public record RunSettings(Map<String, String> environment) {
    public Optional<String> get(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    public void require(String name) {
        if (get(name).isEmpty()) {
            throw new LauncherException(
                    name + " is not set; make run starts the servers and writes their URLs to .data/env");
        }
    }

    public String getHost() {
        return get("HOST").orElse(Ports.LOOPBACK);
    }

    public int getPort() {
        return parseInteger("PORT", 1, 65_535).orElse(8080);
    }

    /** Returns the service's URL for a client on this machine. */
    String getUrl() {
        String host = getHost().equals("0.0.0.0") || getHost().equals("::") ? Ports.LOOPBACK : getHost();
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + getPort();
    }

    public void requireFreePort() {
        if (!Ports.canListen(getHost(), getPort())) {
            throw new LauncherException(
                    Ports.canListen(getHost(), 0)
                            ? "port " + getPort() + " is already in use or not allowed; choose another with PORT="
                            : "HOST is \"" + getHost() + "\"; expected an address of this machine");
        }
    }

    Path getDataDirectory() {
        return Path.of(get("DATA_DIR").orElse(".data"));
    }

    Path getBackupFile() {
        return Path.of(get("FILE")
                .orElseThrow(() -> new LauncherException(
                        "FILE is not set; expected the path of a backup, such as FILE=shop.zip")));
    }

    static DatabaseUrl parseDatabaseUrl(String url) {
        try {
            return DatabaseUrl.parse(url);
        } catch (IllegalArgumentException e) {
            throw new LauncherException(String.valueOf(e.getMessage()));
        }
    }

    Optional<Path> getCatalogFile() {
        Optional<Path> file = get("CATALOG").map(Path::of);
        if (file.isPresent() && (Files.isDirectory(file.get()) || !Files.isReadable(file.get()))) {
            throw new LauncherException("CATALOG is \"" + file.get() + "\"; expected a readable CSV file");
        }
        return file;
    }

    /** Returns the requested number of demo products; 0 requests a shop. */
    Optional<Integer> getDemoProductCount() {
        Optional<Integer> count = parseInteger("DEMO_PRODUCTS", 0, 999_999_999);
        if (getCatalogFile().isEmpty()) {
            return count;
        }
        if (count.orElse(0) > 0) {
            throw new LauncherException(
                    "CATALOG creates a shop and DEMO_PRODUCTS creates a demo; set only one of them");
        }
        return Optional.of(0);
    }

    private Optional<Integer> parseInteger(String name, int min, int max) {
        return get(name).map(text -> {
            int value = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
            if (value < min || value > max) {
                throw new LauncherException(
                        name + " is \"" + text + "\"; expected an integer from " + min + " to " + max);
            }
            return value;
        });
    }
}
