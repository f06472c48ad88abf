package dev.storefront.api.web;

import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;

/** Identifies the client of a request for limits by address. It never looks up a host name. */
@Component
public final class ClientAddressResolver {
    private static final Pattern ADDRESS_WITH_PORT = Pattern.compile("([0-9.]+|\\[.+]):[0-9]+");
    // One subscriber controls at least a /64.
    private static final int IPV6_PREFIX_BYTES = 8;

    private final List<IpSubnetFilterRule> trustedSubnets;

    ClientAddressResolver(ProxyProperties properties) {
        trustedSubnets = properties.parseSubnets();
    }

    /** Returns an IPv4 address or an IPv6 /64 prefix, or null if a trusted proxy states no valid address. */
    public @Nullable String resolveAddress(ServerHttpRequest request) {
        InetSocketAddress peer = request.getRemoteAddress();
        List<String> headerValues = request.getHeaders().getOrEmpty("X-Forwarded-For");
        return peer == null ? null : resolveAddress(peer.getAddress(), String.join(",", headerValues));
    }

    /** Each proxy appends its peer, so everything before the last untrusted entry may be forged. */
    @Nullable
    String resolveAddress(InetAddress peer, String forwardedFor) {
        String[] entries = forwardedFor.split(",", -1);
        InetAddress client = peer;
        for (int i = entries.length - 1; i >= 0 && client != null && isTrusted(client); i--) {
            client = parseEntry(entries[i].strip());
        }
        return client == null ? null : formatAddress(client);
    }

    private boolean isTrusted(InetAddress address) {
        InetSocketAddress socketAddress = new InetSocketAddress(address, 0);
        return trustedSubnets.stream().anyMatch(subnet -> subnet.matches(socketAddress));
    }

    private static @Nullable InetAddress parseEntry(String entry) {
        Matcher matcher = ADDRESS_WITH_PORT.matcher(entry);
        return NetUtil.createInetAddressFromIpAddressString(matcher.matches() ? matcher.group(1) : entry);
    }

    private static String formatAddress(InetAddress address) {
        if (address instanceof Inet4Address) {
            return address.getHostAddress();
        }
        byte[] prefix = address.getAddress();
        Arrays.fill(prefix, IPV6_PREFIX_BYTES, prefix.length, (byte) 0);
        return NetUtil.bytesToIpAddress(prefix) + "/" + IPV6_PREFIX_BYTES * Byte.SIZE;
    }
}
