package dev.storefront.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.r2dbc.postgresql.PostgresqlConnectionConfiguration;
import io.r2dbc.postgresql.client.ChannelBindingMode;
import io.r2dbc.postgresql.client.SSLMode;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** A libpq connection URL, converted to each driver's configuration. No error message contains the password. */
public final class DatabaseUrl {
    // Not java.net.URI, which rejects host names with underscores and passwords that psql accepts.
    private static final Pattern URL_PATTERN = Pattern.compile("postgres(?:ql)?://"
            + "(?:(?<user>[^:@/]*)(?::(?<password>[^/]*))?@)?"
            + "(?:\\[(?<ipv6>[^\\]]+)]|(?<host>[^:/?,@]*))(?::(?<port>[^/?]*))?"
            + "(?:/(?<dbname>[^?@]*))?(?:\\?(?<query>.*))?");
    private static final List<String> SSL_MODES =
            List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");
    private static final List<String> PARAMETER_NAMES = List.of(
            "host",
            "port",
            "dbname",
            "user",
            "password",
            "sslmode",
            "sslrootcert",
            "sslcert",
            "sslkey",
            "sslpassword",
            "channel_binding",
            "options",
            "application_name",
            "connect_timeout");

    private final Map<String, String> parameters;
    private final String host;
    private final int port;
    private final String user;
    private final String database;
    private final String sslMode;
    private final @Nullable String rootCertificate;

    private DatabaseUrl(Map<String, String> parameters) {
        this.parameters = parameters;
        host = parameters.getOrDefault("host", "localhost");
        String portText = parameters.getOrDefault("port", "5432");
        if (!portText.matches("[0-9]{1,5}") || Integer.parseInt(portText) > 65535) {
            throw createInvalidUrlException(
                    "has an invalid port; expected a number up to 65535 (write / in a password as %2F)");
        }
        port = Integer.parseInt(portText);
        user = parameters.getOrDefault("user", System.getProperty("user.name"));
        database = parameters.getOrDefault("dbname", user);

        String configuredRootCertificate = parameters.get("sslrootcert");
        boolean usesSystemTrustStore = "system".equals(configuredRootCertificate);
        Path defaultRootCertificate = Path.of(System.getProperty("user.home"), ".postgresql", "root.crt");
        rootCertificate = usesSystemTrustStore
                ? null
                : configuredRootCertificate == null && Files.exists(defaultRootCertificate)
                        ? defaultRootCertificate.toString()
                        : configuredRootCertificate;
        String requestedSslMode = parameters.getOrDefault("sslmode", usesSystemTrustStore ? "verify-full" : "prefer");
        if (!SSL_MODES.contains(requestedSslMode)) {
            throw createInvalidUrlException("has sslmode=" + requestedSslMode + "; expected one of " + SSL_MODES);
        }
        // As in libpq, "require" verifies the server certificate if a root certificate is configured.
        sslMode = requestedSslMode.equals("require") && (rootCertificate != null || usesSystemTrustStore)
                ? "verify-ca"
                : requestedSslMode;
        for (String name : List.of("sslrootcert", "sslcert", "sslkey")) {
            String file = name.equals("sslrootcert") ? rootCertificate : parameters.get(name);
            if (file != null && !Files.isReadable(Path.of(file))) {
                throw createInvalidUrlException("has " + name + "=" + file + ", which is not a readable file");
            }
        }
    }

    /** Throws {@link IllegalArgumentException} with a one-line message. */
    public static DatabaseUrl parse(String url) {
        Matcher matcher = URL_PATTERN.matcher(url);
        if (!matcher.matches()) {
            throw createInvalidUrlException("is not of the form postgres://user:password@host:port/database");
        }
        Map<String, String> parameters = new HashMap<>();
        for (String name : List.of("user", "password", "host", "port", "dbname")) {
            putDecoded(parameters, name, matcher.group(name));
        }
        putDecoded(parameters, "host", matcher.group("ipv6"));
        for (String pair :
                Objects.requireNonNullElse(matcher.group("query"), "").split("&", -1)) {
            String[] nameAndValue = pair.split("=", 2);
            if (nameAndValue.length == 2 && PARAMETER_NAMES.contains(nameAndValue[0])) {
                putDecoded(parameters, nameAndValue[0], nameAndValue[1]);
            } else if (!pair.isEmpty()) {
                throw createInvalidUrlException(
                        "has the unknown parameter " + nameAndValue[0] + "; expected one of " + PARAMETER_NAMES);
            }
        }
        return new DatabaseUrl(parameters);
    }

    private static void putDecoded(Map<String, String> parameters, String name, @Nullable String encoded) {
        if (encoded == null || encoded.isEmpty()) {
            return;
        }
        try {
            parameters.put(name, URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8));
        } catch (IllegalArgumentException e) {
            throw createInvalidUrlException("has invalid percent-encoding in its " + name + "; write % as %25");
        }
    }

    private static IllegalArgumentException createInvalidUrlException(String detail) {
        return new IllegalArgumentException("DATABASE_URL " + detail);
    }

    /** Blocking, unpooled connections with no statement timeout. */
    public DataSource dataSource() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setServerNames(new String[] {host.contains(":") ? "[" + host + "]" : host});
        source.setPortNumbers(new int[] {port});
        source.setDatabaseName(database);
        source.setUser(user);
        source.setPassword(parameters.get("password"));
        source.setApplicationName(parameters.getOrDefault("application_name", "storefront"));
        source.setOptions(parameters.get("options"));
        source.setChannelBinding(parameters.get("channel_binding"));
        source.setLoginTimeout(10);
        source.setTcpKeepAlive(true);
        source.setSslMode(sslMode);
        source.setSslRootCert(rootCertificate);
        source.setSslCert(parameters.get("sslcert"));
        source.setSslKey(parameters.get("sslkey"));
        source.setSslPassword(parameters.get("sslpassword"));
        if (rootCertificate == null && sslMode.startsWith("verify")) {
            source.setSslfactory("org.postgresql.ssl.DefaultJavaSSLFactory");
        }
        return source;
    }

    PostgresqlConnectionConfiguration.Builder createR2dbcConfiguration(String applicationName) {
        PostgresqlConnectionConfiguration.Builder builder = PostgresqlConnectionConfiguration.builder()
                .host(host)
                .port(port)
                .database(database)
                .username(user)
                .password(parameters.getOrDefault("password", ""))
                .applicationName(parameters.getOrDefault("application_name", applicationName))
                .sslMode(SSLMode.fromValue(sslMode))
                .sslPassword(parameters.get("sslpassword"));
        Optional.ofNullable(rootCertificate).ifPresent(builder::sslRootCert);
        findParameter("sslcert").ifPresent(builder::sslCert);
        findParameter("sslkey").ifPresent(builder::sslKey);
        findParameter("options").ifPresent(options -> builder.options(Map.of("options", options)));
        findParameter("channel_binding").map(ChannelBindingMode::fromValue).ifPresent(builder::channelBinding);
        return builder;
    }

    private Optional<String> findParameter(String name) {
        return Optional.ofNullable(parameters.get(name));
    }

    @Override
    public String toString() {
        return host + ":" + port + "/" + database;
    }
}
