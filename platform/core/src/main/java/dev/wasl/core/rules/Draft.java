package dev.wasl.core.rules;

import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Standing;
import dev.wasl.core.request.Refusal;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A decision being made. Each rule sees the events that came before it; a refusal throws the whole draft away. */
final class Draft {
    private final Circumstances circumstances;
    private final List<Event> events = new ArrayList<>();
    private Order order;

    Draft(Order order, Circumstances circumstances) {
        this.order = order;
        this.circumstances = circumstances;
    }

    Order order() {
        return order;
    }

    Circumstances circumstances() {
        return circumstances;
    }

    Instant now() {
        return circumstances.now();
    }

    Standing standing(ChargeKey charge) {
        return order.standing(order.charge(charge).orElseThrow());
    }

    void requireFunds(String wallet, Money amount) {
        long balance = circumstances.balance(wallet, amount.currency());
        if (balance < amount.minor()) {
            throw new Refusal(
                    Refusal.Code.INSUFFICIENT_FUNDS,
                    "the wallet holds " + amount.withMinor(Math.max(0, balance)) + ", less than " + amount);
        }
    }

    void emit(Event event) {
        events.add(event);
        order = order.evolve(event);
    }

    List<Event> events() {
        return List.copyOf(events);
    }
}
