package dev.wasl.server.demo;

import dev.wasl.core.merchants.Merchants;
import dev.wasl.server.simulation.Faults;
import dev.wasl.server.simulation.SimulatedGateway;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The demo's switches for the simulated gateways' faults. A real shop would have nothing like them. */
public final class FaultInjection {
    public enum Switch {
        REPEAT,
        REORDER,
        DELAY,
        DROP,
        FAIL,
        LOSE,
        SLOW
    }

    private final Supplier<Merchants> merchants;
    private final List<String> providers;
    private volatile Set<Switch> on = Set.of();

    FaultInjection(Supplier<Merchants> merchants, List<String> providers) {
        this.merchants = merchants;
        this.providers = providers;
    }

    Set<Switch> switchedOn() {
        return on;
    }

    synchronized void switchOn(Set<Switch> only) {
        on = Set.copyOf(only);
        Faults faults = new Faults(
                when(Switch.DROP, 100),
                when(Switch.REPEAT, 100),
                when(Switch.REORDER, 50),
                Duration.ofSeconds(when(Switch.DELAY, 10)),
                when(Switch.FAIL, 30),
                0,
                when(Switch.LOSE, 30),
                Duration.ofSeconds(when(Switch.SLOW, 3)));
        providers.forEach(provider -> SimulatedGateway.of(merchants.get(), Demo.MERCHANT, provider)
                .orElseThrow()
                .misbehave(faults));
    }

    private int when(Switch fault, int value) {
        return on.contains(fault) ? value : 0;
    }
}
