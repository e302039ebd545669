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
        DOWN,
        REPEAT,
        REORDER,
        DELAY,
        DROP,
        FAIL,
        LOSE,
        SLOW
    }

    private static final Faults OUTAGE = new Faults(0, 0, 0, Duration.ZERO, 100, 0, 0, Duration.ZERO);

    private final Supplier<Merchants> merchants;
    private final List<ShopGateway> gateways;
    private volatile Set<Switch> on = Set.of();

    FaultInjection(Supplier<Merchants> merchants, List<ShopGateway> gateways) {
        this.merchants = merchants;
        this.gateways = gateways;
    }

    /** The one that {@link Switch#DOWN} takes down: the first that a payer with a card is sent to. */
    public String firstForCards() {
        return gateways.stream()
                .filter(gateway -> gateway.takesCards() && gateway.takesPounds())
                .findFirst()
                .orElse(gateways.get(0))
                .provider();
    }

    public Set<Switch> switchedOn() {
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
        for (ShopGateway gateway : gateways) {
            boolean down = on.contains(Switch.DOWN) && gateway.provider().equals(firstForCards());
            SimulatedGateway.of(merchants.get(), Demo.MERCHANT, gateway.provider())
                    .orElseThrow()
                    .misbehave(down ? OUTAGE : faults);
        }
    }

    private int when(Switch fault, int value) {
        return on.contains(fault) ? value : 0;
    }
}
