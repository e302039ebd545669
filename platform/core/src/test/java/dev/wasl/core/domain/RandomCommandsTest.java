package dev.wasl.core.domain;

import static dev.wasl.core.domain.RandomPlay.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.Case.Kind;
import dev.wasl.core.domain.OperationCommands.Abandon;
import dev.wasl.core.domain.OperationCommands.CheckAfterRestore;
import dev.wasl.core.domain.OperationCommands.Escalate;
import dev.wasl.core.domain.OperationCommands.GrantPermit;
import dev.wasl.core.domain.OperationCommands.MarkSenderLost;
import dev.wasl.core.domain.OperationCommands.MarkUnknownAfterRestore;
import dev.wasl.core.domain.OperationCommands.RecordOutcome;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.domain.PaymentCommands.Cancel;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.DisputeStatus;
import dev.wasl.spi.notice.Fact.RefundStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The money rules hold after every one of many random commands, whatever the gateway says and a person decides. */
@Tag("property")
class RandomCommandsTest {
    private static final int SEEDS = 150;
    private static final int COMMANDS = 40;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theMoneyRulesHoldAfterEveryCommand(boolean holdsSurplus) {
        Set<String> seen = new HashSet<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            InMemoryOrder books = new InMemoryOrder();
            books.holdsSurplus = holdsSurplus;
            String wallet = random.nextBoolean() ? "u7" : null;
            Stream.of(1, 2)
                    .forEach(account ->
                            books.payment().toppingUp(wallet).at(account).create());
            for (int step = 0; step < COMMANDS; step++) {
                Command command = anyCommand(books, random);
                RandomPlay.play(seed, books, command, before -> check(books, command, before));
                seen.addAll(books.openCases().stream().map(Kind::name).toList());
                books.pass(Duration.ofSeconds(random.nextInt(60)));
            }
        }
        assertThat(seen)
                .contains(
                        "MISMATCH",
                        "SURPLUS",
                        "REFUND_FAILED",
                        "UNKNOWN_OUTCOME",
                        "UNEXPLAINED_REFUND",
                        "OVER_REFUNDED");
    }

    private static void check(InMemoryOrder books, Command command, Order before) {
        Order order = books.order();
        books.assertIgnored(command);
        assertThat(books.count(Event.PaymentPaid.class))
                .isEqualTo(order.appliedCharge().stream().count());
        for (Refund refund : order.refunds()) {
            Status was = before.refund(refund.id()).map(Refund::status).orElse(null);
            if (refund.status() == Status.SENT && was != Status.SENT) {
                ChargeBalance balance =
                        order.balanceOf(order.charge(refund.charge()).orElseThrow());
                assertThat(was)
                        .as("only what is certainly unsent gets a permit")
                        .isEqualTo(Status.QUEUED);
                assertThat(balance.refunded() + balance.disputed() + balance.sum(Refund::inFlight))
                        .as("no more is sent back than was charged")
                        .isLessThanOrEqualTo(balance.charge().amount().minor());
            }
        }
        long held = 0;
        long reserved = 0;
        long atGateways = 0;
        for (Charge charge : order.charges()) {
            ChargeBalance balance = order.balanceOf(charge);
            reserved += balance.reserved();
            atGateways += charge.amount().minor()
                    - balance.disputed()
                    - balance.sum(refund -> refund.succeeded() && refund.origin() != Refund.Origin.OUTSIDE);
            if (charge.state() != Charge.State.APPLIED && balance.available() > 0) {
                held += balance.available();
                assertThat(
                                charge.state() == Charge.State.UNCONFIRMED_SURPLUS
                                        ? !books.holdsSurplus
                                        : hasOpenCase(order, charge.key()))
                        .as("held money has a case, or is about to go back")
                        .isTrue();
            }
        }
        Map<String, Long> ledger = books.balances();
        assertThat(ledger.getOrDefault("held", 0L)).isEqualTo(-held);
        assertThat(ledger.getOrDefault("refunds_in_flight", 0L)).isEqualTo(-reserved);
        assertThat(ledger.getOrDefault("gateway:1", 0L) + ledger.getOrDefault("gateway:2", 0L))
                .isEqualTo(atGateways);
        assertThat(ledger.getOrDefault("sales", 0L) + ledger.getOrDefault("wallet:u7", 0L))
                .as("an order brings in one charge at most")
                .isBetween(
                        -order.appliedCharge()
                                .map(charge -> charge.amount().minor())
                                .orElse(0L),
                        0L);
    }

    private static boolean hasOpenCase(Order order, ChargeKey charge) {
        return order.cases().stream()
                .anyMatch(each -> each.isOpen()
                        && each.actions().contains(Action.REFUND)
                        && new ChargeKey(each.payment(), each.subject()).equals(charge));
    }

    private static Command anyCommand(InMemoryOrder books, Random random) {
        Order order = books.order();
        PaymentId payment = pick(random, order.payments()).id();
        String charge = pick(random, List.of("c", "c", "again"));
        long part = 2_500L * (1 + random.nextInt(4));
        List<Command> commands = new ArrayList<>();
        Stream.of(
                        new Fact.Charged(charge, InMemoryOrder.egp(random.nextInt(4) == 0 ? 7_500 : 10_000)),
                        pick(
                                random,
                                List.of(
                                        InMemoryOrder.total(charge, part),
                                        new Fact.RefundedSome(charge),
                                        InMemoryOrder.disputed(
                                                charge, part, pick(random, List.of(DisputeStatus.values()))),
                                        InMemoryOrder.refunded(
                                                "g" + part, part, pick(random, List.of(RefundStatus.values()))),
                                        new Fact.Declined("a"),
                                        new Fact.Closed())))
                .forEach(fact -> commands.add(new ApplyFacts(payment, List.of(fact))));
        commands.add(new RefundRules.Request(payment, new OperationId(books.newId("re")), part, null));
        order.charges().stream()
                .filter(each -> each.state() == Charge.State.UNCONFIRMED_SURPLUS)
                .forEach(each -> commands.add(new ChargeRules.SettleSurplus(each.key(), random.nextBoolean())));
        order.cases().stream()
                .filter(Case::isOpen)
                .forEach(open -> commands.add(books.resolution(open, pick(random, open.actions()), 2_500L)));
        for (Refund refund : order.refunds()) {
            OperationId id = refund.id();
            if (refund.unsettled() && refund.origin() != Refund.Origin.GATEWAY) {
                commands.add(new GrantPermit(id, "first", Duration.ofDays(random.nextInt(2))));
                commands.add(pick(
                        random,
                        List.of(
                                new Escalate(id),
                                new Escalate(id),
                                new MarkSenderLost(id),
                                new Abandon(id, "a day"),
                                new MarkUnknownAfterRestore(id),
                                new CheckAfterRestore(id, new LostHistory(true, true)))));
            }
            if (refund.inFlight() && refund.state().permit() != null) {
                commands.add(new RecordOutcome(
                        id,
                        "first",
                        pick(
                                random,
                                List.of(
                                        InMemoryOrder.done(Status.SUCCEEDED, "g" + id),
                                        InMemoryOrder.done(Status.ACCEPTED, "g" + id),
                                        new Outcome.Refused<>("no"),
                                        new Outcome.TryLater<>("busy", null),
                                        new Outcome.Unknown<>("timeout")))));
            }
        }
        return random.nextInt(50) == 0 ? new Cancel(payment) : pick(random, commands);
    }
}
