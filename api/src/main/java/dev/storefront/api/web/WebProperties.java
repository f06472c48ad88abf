package dev.storefront.api.web;

import dev.storefront.api.settings.Settings;
import dev.storefront.api.settings.StartupException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;

/** The listening socket and the policies that the filters apply. */
@ConfigurationProperties
public record WebProperties(
        @Name("host") @DefaultValue("127.0.0.1") String host,
        @Name("port") @DefaultValue("8080") int port,
        @Name("admin-token") @Nullable String adminToken,
        @Name("cors-origins") @DefaultValue Set<String> corsOrigins,
        @Name("max-in-flight") @DefaultValue("6000") int maxInFlight) {
    public WebProperties {
        resolveHost(host);
        Settings.requireRange("PORT", port, 0, 65535);
        if (adminToken != null && !adminToken.matches("[ -~]+")) {
            throw new StartupException("ADMIN_TOKEN must be printable ASCII, because it is sent in a header");
        }
        for (String origin : corsOrigins) {
            Settings.requireMatch(
                    "CORS_ORIGINS",
                    origin,
                    "https?://[^\\s/,*]+",
                    "origins with no path, such as https://shop.example,http://localhost:3000");
        }
        Settings.requireRange("MAX_IN_FLIGHT", maxInFlight, 1, 1_000_000);
    }

    InetAddress resolveAddress() {
        return resolveHost(host);
    }

    private static InetAddress resolveHost(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException _) {
            throw Settings.invalid("HOST", host, "an address of this machine, such as 127.0.0.1 or 0.0.0.0");
        }
    }
}
