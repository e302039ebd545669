package dev.wasl.server.simulation;

import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Simulator;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;

/** This host's simulated gateways. Only an account with {@code simulate: true} has one, and a live merchant has none. */
public final class Simulations implements AutoCloseable {
    private final Clock clock;
    private final String publicUrl;
    private final PublicUrls local;
    private final Http http;
    private final ScheduledExecutorService threads =
            Executors.newScheduledThreadPool(4, DaemonThreads.named("wasl-simulator"));
    private final Map<Integer, SimulatedGateway> gateways = new ConcurrentHashMap<>();

    public Simulations(Clock clock, String publicUrl, String localUrl, Http http) {
        this.clock = clock;
        this.publicUrl = publicUrl;
        this.local = new PublicUrls(localUrl);
        this.http = http;
    }

    public <S> SimulatedGateway play(int account, String merchant, String name, Provider<S> provider, S settings) {
        Simulator<S> simulator = provider.simulator().orElseThrow();
        SimulatedGateway gateway = gateways.computeIfAbsent(
                account,
                any -> new SimulatedGateway(
                        simulator,
                        settings,
                        clock,
                        new SimulatorUrls(publicUrl, merchant, name).sales(),
                        new NoticeSender(local.webhook(name, merchant).toString(), http, threads),
                        ThreadLocalRandom.current().nextLong()));
        gateway.rewire(simulator, settings);
        return gateway;
    }

    public String publicUrl() {
        return publicUrl;
    }

    public Optional<SimulatedGateway> of(int account) {
        return Optional.ofNullable(gateways.get(account)).filter(SimulatedGateway::isWired);
    }

    /** The tills stay for the accounts' return, but nothing may keep the classes of a plugin that is gone. */
    public void unplugAllBut(Merchants serving) {
        gateways.forEach((account, gateway) -> {
            if (serving.account(account).isEmpty()) {
                gateway.unplug();
            }
        });
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
