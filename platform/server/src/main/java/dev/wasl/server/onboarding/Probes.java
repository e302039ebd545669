package dev.wasl.server.onboarding;

import dev.wasl.core.deliveries.Deliveries;
import dev.wasl.core.merchants.Endpoint;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.deployment.CredentialCheck;
import dev.wasl.server.deployment.MerchantBuilder;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Tries an account or an endpoint for a person who is setting it up. No request thread waits for the other side. */
public final class Probes implements AutoCloseable {
    private static final int MAX_AT_ONCE = 64;
    private static final int MAX_FOR_ONE_MERCHANT = 4;

    private final MerchantBuilder builder;
    private final Deliveries deliveries;
    private final Clock clock;
    private final ExecutorService threads = Executors.newCachedThreadPool(DaemonThreads.named("wasl-probe"));
    private final List<String> running = new ArrayList<>();

    public Probes(MerchantBuilder builder, Deliveries deliveries, Clock clock) {
        this.builder = builder;
        this.deliveries = deliveries;
        this.clock = clock;
    }

    CompletableFuture<CredentialCheck> check(AccountSettings<?> account) {
        String merchant = account.merchant().id();
        return run(
                merchant,
                () -> CredentialCheck.run(
                        account,
                        builder.gateways().guarded(),
                        builder.registrations().pins(List.of(merchant)),
                        clock));
    }

    CompletableFuture<Deliveries.EndpointCheck> check(Merchant merchant, Endpoint endpoint) {
        return run(merchant.id(), () -> deliveries.sendTest(merchant, endpoint));
    }

    private <T> CompletableFuture<T> run(String merchant, Supplier<T> probe) {
        synchronized (running) {
            if (running.size() >= MAX_AT_ONCE || Collections.frequency(running, merchant) >= MAX_FOR_ONE_MERCHANT) {
                throw new Rejection(Rejection.Code.OVERLOADED, "too many checks are under way; try again");
            }
            running.add(merchant);
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return probe.get();
                    } finally {
                        synchronized (running) {
                            running.remove(merchant);
                        }
                    }
                },
                threads);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
