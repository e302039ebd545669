package dev.wasl.core.domain;

import static dev.wasl.core.domain.RandomPlay.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.HoldStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The rules of holds are kept after every one of many random commands, whatever the gateways say and a person decides. */
@Tag("property")
class RandomHoldsTest {
    private static final int SEEDS = 300;
    private static final int COMMANDS = 30;

    @Test
    void anOrderKeepsOneHoldAtMostAndForgetsNone() {
        Set<String> seen = new HashSet<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            InMemoryOrder books = new InMemoryOrder();
            Stream.of(1, 2)
                    .forEach(account -> books.payment().holding().at(account).create());
            for (int step = 0; step < COMMANDS; step++) {
                Command command = anyCommand(books, random);
                RandomPlay.play(seed, books, command, before -> check(books, command, before));
                seen.addAll(books.emitted());
                books.pass(Duration.ofHours(random.nextInt(18)));
            }
        }
        assertThat(seen)
                .contains(
                        "payment.paid",
                        "payment.hold_expiring",
                        "payment.expired",
                        "payment.capture_failed",
                        "payment.surplus",
                        "case.opened");
    }

    private static void check(InMemoryOrder books, Command command, Order before) {
        Order order = books.order();
        assertThat(Decision.decide(order, command, books).events())
                .as("the same again")
                .isEmpty();
        assertThat(order.holds().all().stream().filter(order::isActive))
                .hasSizeLessThanOrEqualTo(order.appliedCharge().isPresent() ? 0 : 1);
        assertThat(books.balances().getOrDefault("gateway:1", 0L)
                        + books.balances().getOrDefault("gateway:2", 0L))
                .as("only charges are booked")
                .isEqualTo(order.charges().stream()
                        .mapToLong(charge -> charge.amount().minor())
                        .sum());
        for (Hold hold : order.holds().all()) {
            assertThat(order.holds().operationsOf(hold))
                    .filteredOn(HoldOperation::unsettled)
                    .allMatch(any -> hold.isOpen())
                    .map(Object::getClass)
                    .doesNotHaveDuplicates();
            if (hold.isOpen() && !order.isActive(hold)) {
                Release release = order.holds().latest(Release.class, hold).orElseThrow();
                assertThat(release.unsettled()
                                || hold.role() == Hold.Role.LAPSED
                                || order.cases().stream()
                                        .anyMatch(each -> release.id().value().equals(each.subject())))
                        .as("a release, or a case, for %s", hold)
                        .isTrue();
            }
        }
        for (HoldOperation operation : order.holds().operations()) {
            if (operation.status() == Status.SENT
                    && before.operation(operation.id()).status() != Status.SENT) {
                assertThat(order.isActive(order.holds().of(operation)))
                        .as("the active hold alone is captured, and never released")
                        .isEqualTo(operation instanceof Capture);
            }
        }
    }

    private static Command anyCommand(InMemoryOrder books, Random random) {
        Order order = books.order();
        PaymentId payment = pick(random, order.payments()).id();
        String hold = pick(random, List.of("h", "h", "h", "again"));
        Money part = InMemoryOrder.egp(pick(random, List.of(6_000L, 10_000L)));
        Fact charged = new Fact.Charged("c" + part.minor(), part);
        List<Command> commands = new ArrayList<>(List.of(
                new ApplyFacts(payment, List.of(new Fact.Authorized(hold, InMemoryOrder.PRICE, HoldStatus.OPEN))),
                new HoldRules.RequestCapture(payment, new OperationId(books.newId("cap")), part.minor()),
                new HoldRules.CheckDeadline(payment)));
        if (random.nextInt(4) == 0) {
            commands.add(pick(
                    random,
                    List.of(
                            new PaymentCommands.Cancel(payment),
                            new OrderCommands.Cancel(),
                            new ApplyFacts(payment, List.of(charged)),
                            new ApplyFacts(
                                    payment,
                                    List.of(
                                            charged,
                                            new Fact.Authorized(hold, InMemoryOrder.PRICE, HoldStatus.CAPTURED))),
                            new ApplyFacts(
                                    payment,
                                    List.of(new Fact.Authorized(hold, InMemoryOrder.PRICE, HoldStatus.RELEASED))))));
        }
        order.cases().stream()
                .filter(open -> open.isOpen() && !open.actions().contains(Case.Action.REFUND))
                .forEach(open -> commands.add(books.resolution(open, pick(random, open.actions()), null)));
        for (HoldOperation operation : order.holds().operations()) {
            if (operation.status() == Status.QUEUED) {
                commands.add(new OperationCommands.GrantPermit(operation.id(), "first", Duration.ZERO));
            } else if (operation.inFlight()) {
                commands.add(new OperationCommands.Escalate(operation.id()));
                commands.add(new OperationCommands.RecordOutcome(
                        operation.id(),
                        "first",
                        pick(
                                random,
                                List.of(
                                        InMemoryOrder.done(Status.ACCEPTED, null),
                                        new Outcome.Refused<>("no"),
                                        new Outcome.TryLater<>("busy", null),
                                        new Outcome.Unknown<>("timeout")))));
            }
        }
        return pick(random, commands);
    }
}
