package dev.wasl.core.domain;

import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The events that a command leads to. Each rule sees the order as the events before it left it. */
public final class Decision {
    private final DecisionContext context;
    private final List<Event> events = new ArrayList<>();
    private Order order;
    private String subject = "";

    private Decision(Order order, DecisionContext context) {
        this.order = order;
        this.context = context;
    }

    /** A pure function: it reads only its arguments and changes nothing. If the command throws, no event remains. */
    public static Decision decide(Order order, Command command, DecisionContext context) {
        Decision decision = new Decision(order, context);
        command.decide(decision);
        RefundTotals.bookAll(decision);
        ChargeRules.allocateRevived(decision);
        HoldRules.review(decision, order);
        PaymentCommands.announceFailures(decision, order);
        CaseRules.review(decision);
        return decision;
    }

    public List<Event> events() {
        return Collections.unmodifiableList(events);
    }

    /** The id of the payment, refund or case that answers the caller. It is empty for Wasl's own commands. */
    public String subject() {
        return subject;
    }

    Order order() {
        return order;
    }

    DecisionContext context() {
        return context;
    }

    Instant now() {
        return context.now();
    }

    ChargeBalance balanceOf(ChargeKey charge) {
        return order.balanceOf(order.charge(charge).orElseThrow());
    }

    void requireFunds(String wallet, Money amount) {
        WalletRules.requireFunds(context.balance(wallet, amount.currency()), amount);
    }

    void emit(Event event) {
        events.add(event);
        order = order.evolve(event);
    }

    void answerWith(String id) {
        subject = id;
    }
}
