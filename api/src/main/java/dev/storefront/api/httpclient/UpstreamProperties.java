package dev.storefront.api.httpclient;

import dev.storefront.api.settings.StartupException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Name;

/** {@code UPSTREAM_URL}. Without it, search uses Postgres and tax uses {@code TAX_RATES}. */
@ConfigurationProperties
public record UpstreamProperties(
        @Name("upstream-url") @Nullable String url) {
    private static final Pattern URL_SYNTAX =
            Pattern.compile("https?://(?:[\\w.-]+|\\[[0-9a-fA-F:]+])(?::(?<port>[1-9][0-9]{0,4}))?(?:/[\\w./-]*)?");

    public UpstreamProperties {
        if (url != null && !isValidUrl(url)) {
            // The value is not repeated, because it may contain credentials.
            throw new StartupException(
                    "UPSTREAM_URL is invalid; expected http(s)://host:port, with a port from 1 to 65535");
        }
    }

    private static boolean isValidUrl(String url) {
        Matcher matcher = URL_SYNTAX.matcher(url);
        return matcher.matches() && Integer.parseInt(Objects.requireNonNullElse(matcher.group("port"), "0")) <= 65535;
    }
}
