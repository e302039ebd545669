package dev.wasl.server.money;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Capture;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.MoneyOperation;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.Release;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Money;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** The part of a {@link RandomHistory} in which Wasl itself takes or releases money: holds, and confirmations. */
final class HoldMoves {
    private final RandomHistory history;
    private final Shop shop;
    private final Random random;
    private final Set<Long> dashboardCaptures = new HashSet<>();

    HoldMoves(RandomHistory history, Shop shop, Random random) {
        this.history = history;
        this.shop = shop;
        this.random = random;
    }

    /** For a sale whose money is held at the gateway, whether or not Wasl has heard of that. */
    void move(String payment, Till till, Sale sale) {
        switch (random.nextInt(10)) {
            case 0, 1, 2 -> history.ask("capture", shop.capture(payment, random.nextBoolean() ? null : history.part()));
            case 3 -> history.ask("cancel the hold", shop.cancel(payment));
            case 4 ->
                AtOnce.run(2, turn -> turn == 0 ? shop.capture(payment, null) : shop.cancel(payment))
                        .forEach(reply -> history.ask("race", reply));
            case 5 -> {
                Optional<Transaction> capture = till.capture(
                        sale.number(), random.nextBoolean() ? sale.amount().minor() : history.part(), null);
                capture.ifPresent(made -> dashboardCaptures.add(sale.number()));
                history.note("dashboard capture", capture);
            }
            case 6 -> history.note("dashboard void", till.release(sale.number()));
            case 7 -> history.create();
            default -> {}
        }
    }

    /** The merchant decides on a hold that would outlast the test. Any other is left to lapse. */
    void decide(Instant end) {
        history.order()
                .activeHold()
                .filter(hold -> hold.captureBefore().isAfter(end))
                .map(hold -> hold.payment().value())
                .ifPresent(payment -> history.ask(
                        "decide", random.nextBoolean() ? shop.capture(payment, null) : shop.cancel(payment)));
    }

    /** What a person who looks at the dashboard says of an operation whose outcome is unknown. */
    Case.Action truthAbout(MoneyOperation operation) {
        List<Sale> sales = history.salesOf(history.order().payment(operation.payment()));
        if (operation instanceof Release) {
            return sales.stream().anyMatch(sale -> sale.hold().isPresent())
                    ? Case.Action.FAILED
                    : Case.Action.SUCCEEDED;
        }
        boolean made = sales.stream()
                .anyMatch(sale -> sale.charge().isPresent()
                        || (!(operation instanceof Capture) && sale.hold().isPresent()));
        return made ? Case.Action.RETRY : Case.Action.FAILED;
    }

    /** @param over whether every hold has been decided on or has lapsed, and every case about one answered */
    void check(Order order, List<Event> events, boolean over) {
        for (Payment payment : order.payments()) {
            long held = history.salesOf(payment).stream()
                    .filter(sale -> sale.hold().isPresent())
                    .count();
            long wanted = order.activeHoldOf(payment.id()).stream().count();
            boolean hasCase = order.cases().stream()
                    .anyMatch(each -> each.isOpen()
                            && payment.id().equals(each.payment())
                            && (each.kind() == Case.Kind.UNKNOWN_OUTCOME
                                    || each.kind() == Case.Kind.HOLD_NOT_RELEASED));
            if (over || !hasCase) {
                assertThat(held)
                        .as("holds at the gateway, for %s with %s", payment.id(), order.holds())
                        .isEqualTo(wanted);
            }
            checkCaptures(order, payment);
        }
        assertThat(over && order.activeHold().isPresent())
                .as("a hold is left: %s", order.holds())
                .isFalse();
        checkNoSecondDebit(order, events);
    }

    private void checkCaptures(Order order, Payment payment) {
        List<Money> asked = order.holds().operations().stream()
                .filter(each -> each instanceof Capture && each.payment().equals(payment.id()) && each.succeeded())
                .map(MoneyOperation::amount)
                .toList();
        List<Money> taken = history.salesOf(payment).stream()
                .filter(sale -> sale.authorization().isPresent() && !dashboardCaptures.contains(sale.number()))
                .flatMap(sale -> sale.charge().stream())
                .map(Transaction::amount)
                .toList();
        assertThat(asked)
                .as("the captures that Wasl was asked for")
                .hasSizeLessThanOrEqualTo(1)
                .containsAll(taken);
    }

    /** Wasl asks for an order's money only while the order is unpaid, and no other request for it that counts may be under way. */
    private static void checkNoSecondDebit(Order last, List<Event> events) {
        Order order = Order.replay(last.merchant(), last.id(), List.of());
        for (Event event : events) {
            Order before = order;
            order = before.evolve(event);
            List<MoneyOperation> underWay = debits(order)
                    .filter(each ->
                            each.inFlight() && !before.payment(each.payment()).cancelled())
                    .toList();
            assertThat(underWay).as("requests for the order's money at once").hasSizeLessThanOrEqualTo(1);
            if (debits(order).filter(MoneyOperation::inFlight).count()
                    > debits(before).filter(MoneyOperation::inFlight).count()) {
                assertThat(before.appliedCharge())
                        .as("the order's charge, when Wasl asked for its money")
                        .isEmpty();
            }
        }
    }

    private static Stream<MoneyOperation> debits(Order order) {
        return Stream.concat(
                Stream.concat(order.confirmations().stream(), order.cardCharges().stream()),
                order.holds().operations().stream().filter(Capture.class::isInstance));
    }
}
