package dev.wasl.server.demo;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.support.IdGenerator;
import dev.wasl.server.client.PooledHttp;
import dev.wasl.server.config.Ports;
import dev.wasl.server.config.StarterConfig;
import dev.wasl.server.console.Passwords;
import dev.wasl.server.host.Host;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Everything it writes is in one temporary folder, which closing removes. */
public final class Demo implements AutoCloseable {
    public static final String MERCHANT = "bunn";
    static final ZoneId ZONE = ZoneId.of("Africa/Cairo");
    private static final String OPERATOR = "demo";
    private static final String LOOPBACK = "127.0.0.1";

    private final LaggingClock clock;
    private final AtomicBoolean shopIsDown = new AtomicBoolean();
    private final String password;
    private final String apiKey = StarterConfig.newApiKey(false);
    private final Secret endpointSecret = new Secret(StarterConfig.newEndpointSecret());
    private final PooledHttp http = new PooledHttp(PooledHttp.ENDPOINT_TIMEOUT);
    private @Nullable Path folder;
    private @Nullable Host host;

    public Demo(Clock clock) {
        this.clock = new LaggingClock(clock, SampleHistory.LENGTH);
        password = new IdGenerator(clock).token().substring(14).toLowerCase(Locale.ROOT);
    }

    /** Pays an order through each gateway, prints each step, and returns while the shop goes on serving. */
    public void start(int wantedPort, Consumer<String> out) {
        // The shop's endpoint is part of the configuration, so the port must be known before the host binds it.
        int port = wantedPort != 0 && Ports.isFree(wantedPort) ? wantedPort : Ports.free();
        if (wantedPort != 0 && port != wantedPort) {
            out.accept("Port " + wantedPort + " is taken, so the demo uses " + port + ".");
        }
        String url = "http://" + LOOPBACK + ":" + port;
        List<ShopGateway> gateways = simulatedGateways();
        Orders orders = new Orders(new WaslClient(http, url, apiKey), url, clock);
        Host started = serve(port, gateways, (routes, installation) -> {
            FaultInjection faults =
                    new FaultInjection(installation.core().environment().merchants(), gateways);
            new Storefront(orders, gateways, faults).addTo(routes);
            new EventEndpoint(orders, endpointSecret, clock, shopIsDown).addTo(routes);
        });
        out.accept("Making a month of payments for the console...");
        new SampleHistory(started.installation().core(), gateways, clock, shopIsDown).generate();
        Tour tour = new Tour(started.installation().core(), orders, http, out);
        gateways.forEach(tour::payThrough);
        """

                Wasl is running with simulated gateways. Ctrl-C stops it and removes its data.

                  Shop      %1$s/
                  Console   %1$s/console (name %4$s, password %5$s)
                  API       %1$s/v1 (described at %1$s/openapi.json)
                  API key   %2$s
                  Config    %3$s

                  curl -H 'Authorization: Bearer %2$s' %1$s/v1/payments
                """.formatted(url, apiKey, folder().resolve("wasl.yaml"), OPERATOR, password)
                .lines()
                .forEach(out);
    }

    /** It holds {@code wasl.yaml}, for commands that work beside the demo. */
    synchronized Path folder() {
        return requireNonNull(folder);
    }

    /** Closing waits for this, so that an early Ctrl-C leaves no database behind. */
    private synchronized Host serve(int port, List<ShopGateway> gateways, Host.ExtraRoutes shop) {
        try {
            folder = Files.createTempDirectory("wasl-demo");
            Path file = Files.write(folder.resolve("wasl.yaml"), Json.write(configuration(port, gateways)));
            host = Host.start(file, Map.of(), clock, shop);
            return host;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Written as JSON, which is YAML too. */
    private Map<String, Object> configuration(int port, List<ShopGateway> gateways) {
        Map<String, Object> merchant = Map.of(
                "mode",
                "test",
                "name",
                "Bunn Roastery",
                "timezone",
                ZONE.getId(),
                "api_keys",
                List.of(apiKey),
                "endpoints",
                List.of(Map.of(
                        "url",
                        "http://" + LOOPBACK + ":" + port + EventEndpoint.PATH,
                        "secret",
                        endpointSecret.reveal())),
                "providers",
                gateways.stream().collect(Collectors.toMap(ShopGateway::provider, any -> Map.of("simulate", true))));
        return Map.of(
                "listen", LOOPBACK + ":" + port,
                // Nobody watching a demo would wait the usual two minutes for a lost notice to be missed.
                "sweep", Map.of("first_after", "5s"),
                "operators",
                        List.of(Map.of(
                                "name",
                                OPERATOR,
                                "password_hash",
                                Passwords.hash(password),
                                "role",
                                "admin",
                                "merchants",
                                List.of(MERCHANT))),
                "merchants", Map.of(MERCHANT, merchant));
    }

    /** By id, which is also the order in which Wasl tries them. */
    private List<ShopGateway> simulatedGateways() {
        try (Plugins plugins = Plugins.bundledAnd(List.of(), clock)) {
            return plugins.registry().providers().values().stream()
                    .flatMap(entry -> ShopGateway.of(entry.provider()).stream())
                    .sorted(Comparator.comparing(ShopGateway::provider))
                    .toList();
        }
    }

    @Override
    public synchronized void close() {
        if (host != null) {
            host.close();
        }
        http.close();
        try {
            if (folder != null) {
                PathUtils.deleteDirectory(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
