package dev.storefront.api.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClientAddressResolverTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # peer         | X-Forwarded-For                     | client
            192.0.2.1      | 198.51.100.7                        | 192.0.2.1
            172.32.0.1     | 198.51.100.7                        | 172.32.0.1
            172.31.255.255 | 198.51.100.7                        | 198.51.100.7
            127.0.0.1      | ''                                  |
            127.0.0.1      | unknown                             |
            127.0.0.1      | localhost                           |
            127.0.0.1      | 192.0.2.1, unknown, 10.0.0.1        |
            127.0.0.1      | forged, 198.51.100.7, 192.0.2.1     | 192.0.2.1
            127.0.0.1      | 10.0.0.9,192.0.2.1,10.0.0.1,fd00::1 | 192.0.2.1
            127.0.0.1      | 192.168.1.5, 10.0.0.1               | 192.168.1.5
            ::1            | 192.0.2.1:50000                     | 192.0.2.1
            ::1            | ::ffff:192.0.2.1                    | 192.0.2.1
            fc00::1        | [2001:DB8:0:1:a:b:c:d]:443          | 2001:db8:0:1::/64
            2001:db8::7    | 192.0.2.1                           | 2001:db8::/64
            fe00::1        | 192.0.2.1                           | fe00::/64
            """)
    void resolvesLastUntrustedAddress(String peer, String forwardedFor, String expectedAddress) {
        assertThat(resolveAddress(ProxyProperties.LOOPBACK_AND_PRIVATE_RANGES, peer, forwardedFor))
                .isEqualTo(expectedAddress);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.1, 2001:db8::/32 | 192.0.2.1     | true
            192.0.2.1, 2001:db8::/32 | 192.0.2.2     | false
            192.0.2.1, 2001:db8::/32 | 2001:db8:f::1 | true
            192.0.2.1, 2001:db8::/32 | 127.0.0.1     | false
            192.0.2.77/24            | 192.0.2.200   | true
            0.0.0.0/0                | 192.0.2.2     | true
            none                     | 127.0.0.1     | false
            """)
    void trustsOnlyListedRanges(String trustedProxies, String peer, boolean expectedTrusted) {
        assertThat("198.51.100.7".equals(resolveAddress(trustedProxies, peer, "198.51.100.7")))
                .isEqualTo(expectedTrusted);
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost", "localhost/8", "10.0.0.0/33", "10.0.0.0/", "10.0.0.0/8,", "::/129", "10/8"})
    void rejectsInvalidRange(String trustedProxies) {
        assertThatThrownBy(() -> resolveAddress(trustedProxies, "::1", "")).hasMessageStartingWith("TRUSTED_PROXIES");
    }

    private static String resolveAddress(String trustedProxies, String peer, String forwardedFor) {
        return new ClientAddressResolver(new ProxyProperties(trustedProxies))
                .resolveAddress(InetAddress.ofLiteral(peer), forwardedFor);
    }
}
