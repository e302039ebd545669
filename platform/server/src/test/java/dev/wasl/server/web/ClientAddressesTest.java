package dev.wasl.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.config.Config;
import dev.wasl.server.config.Network;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.server.Handler;
import org.junit.jupiter.api.io.TempDir;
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

    @ParameterizedTest
    @CsvSource({"127.0.0.1, 203.0.113.9", "10.0.0.1, 127.0.0.1"})
    void routesSeeTheForwardedAddressOnlyFromAConfiguredProxy(String proxy, String seen, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(
                folder.resolve("wasl.yaml"), "listen: 127.0.0.1:0\nmerchants: {}\ntrusted_proxies: " + proxy);
        try (WebServer web = new WebServer(Config.read(file, Map.of()))) {
            web.start(new Handler.Wrapper(), routes -> routes.get("/", http -> http.result(http.ip())));

            Reply reply =
                    Rig.send(Http.Request.of("GET", web.localUrl() + "/").header("X-Forwarded-For", "203.0.113.9"));

            assertThat(reply.response().text()).isEqualTo(seen);
        }
    }
}
