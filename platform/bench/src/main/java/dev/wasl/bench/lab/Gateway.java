package dev.wasl.bench.lab;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.support.DaemonThreads;
import dev.wasl.loopback.FrameServer;
import dev.wasl.server.simulation.NoticeSender;
import dev.wasl.server.simulation.SimulatedGateway;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** A plugin's simulator on loopback, outside the hosts' processes. */
public final class Gateway<S> implements AutoCloseable {
    private final Provider<S> provider;
    private final Map<String, Object> section;
    private S settings;
    private final SimulatedGateway simulated;
    private @Nullable FrameServer<S> frames;

    private final ScheduledExecutorService couriers =
            Executors.newScheduledThreadPool(1, DaemonThreads.named("courier"));

    /** Its notices go to {@code notices}, addressed by path alone. */
    Gateway(Provider<S> provider, Http notices, long seed) {
        this.provider = provider;
        Simulator<S> simulator = provider.simulator().orElseThrow();
        section = new LinkedHashMap<>(simulator.settings("bench-secret"));
        settings = provider.settings(new Settings(section, false));
        NoticeSender noticeSender = new NoticeSender(webhook(), notices, couriers);
        simulated = new SimulatedGateway(
                simulator, settings, Clock.systemUTC(), "http://127.0.0.1/page/", noticeSender, seed);
    }

    /** A notice can name an address at its gateway, which must be this one. */
    Gateway<S> servedAt(String url) {
        section.put("base_url", url);
        settings = provider.settings(new Settings(section, false));
        simulated.rewire(provider.simulator().orElseThrow(), settings);
        return this;
    }

    /** For a plugin with a connector. */
    Gateway<S> servedOverTcp() {
        frames = new FrameServer<>(provider.connector().orElseThrow(), settings, simulated);
        section.put("port", frames.port());
        return this;
    }

    public FrameServer<S> frames() {
        return requireNonNull(frames);
    }

    public String cardToken() {
        return provider.simulator().orElseThrow().cardToken();
    }

    public String provider() {
        return provider.id();
    }

    private String webhook() {
        return "/webhooks/" + provider.id();
    }

    Map<String, Object> section() {
        return section;
    }

    public SimulatedGateway simulated() {
        return simulated;
    }

    public Till till() {
        return simulated.till();
    }

    /** The payer pays an open sale. Returns the notice that says so. */
    public Http.Request pay(Sale sale) {
        Transaction paid =
                till().attempt(sale.number(), Transaction.Status.SUCCEEDED).orElseThrow();
        List<Notice> notices = provider.simulator()
                .orElseThrow()
                .notices(settings, till().find(sale.number()).orElseThrow(), paid, till().now());
        return NoticeSender.request(webhook(), notices.get(0));
    }

    @Override
    public void close() {

        couriers.shutdownNow();
        Optional.ofNullable(frames).ifPresent(FrameServer::close);
    }
}
