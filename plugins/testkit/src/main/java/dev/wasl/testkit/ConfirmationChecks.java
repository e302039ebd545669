package dev.wasl.testkit;

import static dev.wasl.testkit.Checks.check;
import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations.Receipt;
import dev.wasl.spi.call.Confirmations.Status;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

record ConfirmationChecks<S>(Provider<S> provider, Checkouts.Purchase purchase, Set<Status> results) {
    Stream<DynamicTest> all() {
        if (provider.confirmations().isEmpty()) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.of(
                        check("an approval is neither a charge nor a pending attempt", this::approve),
                        check("a confirmation whose reply is lost is unknown, and charged once", this::lose),
                        check("a confirmation with an unclear status is unknown", this::unclear),
                        check("a read that fails after a confirmation leaves it unknown", this::failLaterReads)),
                results.stream()
                        .filter(result -> result != Status.AUTHORIZED)
                        .sorted()
                        .map(result ->
                                check("a confirmation that ends as " + result + " says so", () -> endAs(result))));
    }

    private void approve() {
        SimulatedOrder<S> order = approved();
        order.approval();
        order.assertNo(Fact.Charged.class, "charges after an approval");
        order.assertNo(Fact.Pending.class, "pending attempts after an approval");
    }

    private void endAs(Status result) {
        SimulatedOrder<S> order = approved();
        Till till = order.gateway().till();
        till.nextConfirmation(order.sale().number(), result);
        assertThat(done(order.confirm("cnf_1", order.approval())).status())
                .as("the receipt; if the gateway has no such ending, see confirmationResults()")
                .isEqualTo(result);
        if (result != Status.CHARGED) {
            order.assertNo(Fact.Charged.class, "charges after the confirmation");
        }
        switch (result) {
            case CHARGED -> order.assertCharged();
            case AUTHORIZED -> throw new AssertionError("only the confirmation of a hold ends as AUTHORIZED");
            case PENDING -> {
                assertThat(Findings.facts(done(order.inquire(null)), Fact.Pending.class))
                        .as("pending attempts, by an inquiry")
                        .isNotEmpty();
                till.settle(order.sale().transactions().get(0), Transaction.Status.SUCCEEDED);
                order.assertCharged();
            }
            case DECLINED ->
                assertThat(Findings.facts(done(order.inquire(null)), Fact.Approved.class))
                        .as("approvals after a decline, by an inquiry")
                        .isEmpty();
            case APPROVAL_LOST -> order.pay().assertCharged();
        }
    }

    private void lose() {
        UnclearAnswers.losses().forEach((name, fault) -> {
            SimulatedOrder<S> order = approved();
            Fact.Approved approval = order.approval();
            UnclearAnswers.assertUnknown(
                    name, UnclearAnswers.spoil(order.gateway(), fault, () -> order.confirm("cnf_1", approval)));
            order.assertCharged();
            if (!provider.confirmations().orElseThrow().resendWindow().isZero()) {
                assertThat(done(order.confirm("cnf_1", approval)).status())
                        .as("the same confirmation, sent again")
                        .isEqualTo(Status.CHARGED);
            }
        });
    }

    private void unclear() {
        Rewording.UNCLEAR.forEach(
                word -> UnclearAnswers.assertUnknown("the status '" + word + "'", confirm(Rewording.saying(word))));
        Stream.concat(Rewording.AUTHORIZED.stream(), Rewording.NOT_SUCCEEDED.stream())
                .forEach(word -> assertThat(confirm(Rewording.saying(word))
                                .flatMap(Outcomes::value)
                                .map(Receipt::status))
                        .as("the status '%s'", word)
                        .isNotEqualTo(Optional.of(Status.CHARGED)));
        confirm(Rewording::withUnlistedCodes).ifPresent(outcome -> assertChargedOrUnknown("an unlisted code", outcome));
    }

    private void failLaterReads() {
        for (Http.Response page : UnclearAnswers.REFUSALS) {
            SimulatedOrder<S> order = approved();
            Fact.Approved approval = order.approval();
            AtomicBoolean charged = new AtomicBoolean();
            assertChargedOrUnknown(
                    "a later read that got " + UnclearAnswers.describe(page),
                    order.gateway()
                            .filtering(
                                    (answer, changed) -> charged.getAndSet(changed || charged.get()) ? page : answer,
                                    () -> order.confirm("cnf_1", approval)));
        }
    }

    private static void assertChargedOrUnknown(String fault, Outcome<Receipt> outcome) {
        UnclearAnswers.assertUnknown(
                fault,
                Optional.of(outcome.map(Receipt::status))
                        .filter(read -> !read.equals(new Outcome.Done<>(Status.CHARGED))));
    }

    private Optional<Outcome<Receipt>> confirm(UnaryOperator<Http.Response> fault) {
        SimulatedOrder<S> order = approved();
        Fact.Approved approval = order.approval();
        return UnclearAnswers.spoil(order.gateway(), fault, () -> order.confirm("cnf_1", approval));
    }

    private SimulatedOrder<S> approved() {
        SimulatedOrder<S> order = new SimulatedOrder<>(provider, purchase).attempt(Transaction.Status.SUCCEEDED);
        assertThat(order.sale().approval())
                .withFailMessage("the simulator must open its sales with Sale.Rule.NEEDS_CONFIRMATION")
                .isPresent();
        return order;
    }
}
