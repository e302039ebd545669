package dev.wasl.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.config.Network;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientAddressesTest {
    private final ClientAddresses addresses =
            new ClientAddresses(List.of(new Network(Network.literal("10.0.0.0").orElseThrow(), 8)));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            203.0.113.9 | 198.51.100.1                       | 203.0.113.9
            10.0.0.1    | ''                                 | 10.0.0.1
            10.0.0.1    | 198.51.100.1                       | 198.51.100.1
            10.0.0.1    | 192.0.2.66, 198.51.100.1           | 198.51.100.1
            10.0.0.1    | 192.0.2.66, 198.51.100.1, 10.0.0.2 | 198.51.100.1
            10.0.0.1    | 192.0.2.66; 198.51.100.1:4711      | 198.51.100.1
            10.0.0.1    | [2001:db8::1]:443                  | 2001:db8:0:0:0:0:0:1
            10.0.0.1    | 192.0.2.66, unknown                | 10.0.0.1
            [::1]       | 198.51.100.1                       | 0:0:0:0:0:0:0:1
            """)
    void believesOnlyWhatTrustedProxiesAppended(String peer, String headerLines, String client) {
        assertThat(addresses.of(peer, List.of(headerLines.split(";", -1)))).isEqualTo(client);
    }
}
