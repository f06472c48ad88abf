package dev.storefront.api.web;

import dev.storefront.api.settings.Settings;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;

/** {@code TRUSTED_PROXIES}: the peers that may state the client address, or {@code none}. */
@ConfigurationProperties
public record ProxyProperties(
        @Name("trusted-proxies") @DefaultValue(LOOPBACK_AND_PRIVATE_RANGES)
        String trustedProxies) {
    static final String LOOPBACK_AND_PRIVATE_RANGES =
            "127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,::1/128,fc00::/7";

    List<IpSubnetFilterRule> parseSubnets() {
        return trustedProxies.equals("none")
                ? List.of()
                : Arrays.stream(trustedProxies.split(",", -1))
                        .map(cidr -> parseSubnet(cidr.strip()))
                        .toList();
    }

    private static IpSubnetFilterRule parseSubnet(String cidr) {
        String[] parts = cidr.split("/", 2);
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
        if (address != null && (parts.length == 1 || parts[1].matches("[0-9]{1,3}"))) {
            int addressBits = address.getAddress().length * Byte.SIZE;
            int prefixLength = parts.length == 1 ? addressBits : Integer.parseInt(parts[1]);
            if (prefixLength <= addressBits) {
                return new IpSubnetFilterRule(address, prefixLength, IpFilterRuleType.ACCEPT);
            }
        }
        throw Settings.invalid("TRUSTED_PROXIES", cidr, "CIDR ranges such as 10.0.0.0/8,2001:db8::/32, or none");
    }
}
