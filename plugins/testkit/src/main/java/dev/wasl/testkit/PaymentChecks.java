package dev.wasl.testkit;

import static dev.wasl.testkit.Checks.check;
import static dev.wasl.testkit.Checks.when;
import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Transaction;
import dev.wasl.spi.simulator.Transaction.Status;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Plays the payer at the plugin's simulator, and compares what Wasl would learn with what the till holds. */
record PaymentChecks<S>(Provider<S> provider, Checkouts.Purchase purchase) {
    Stream<DynamicTest> all() {
        return Checks.concat(
                Stream.of(
                        check("a payment has one id and amount on every path", this::pay),
                        check("only a payment that succeeded is a charge", this::decline),
                        check("an authorisation or an unknown status is not a charge", this::otherStatuses),
                        check("an unknown status is not a decline", this::unknownStatus),
                        check("an expired checkout has no charge", this::expire)),
                when(
                        showsAuthorizations(),
                        check("an authorisation is a charge only once it is captured", this::authorize)),
                when(
                        provider.sendsNotices(),
                        check("the simulator's notices prove nothing new when tampered with", this::tamper),
                        check("the simulator's notices are refused by another account", this::otherAccount)),
                when(provider.cancellations().isPresent(), check("only an unpaid checkout is cancelled", this::cancel)),
                when(
                        provider.checkouts().isPresent(),
                        check("a checkout whose reply is lost is unknown, and opened once", this::loseCheckout)));
    }

    private void pay() {
        SimulatedOrder<S> order = order().pay();
        assertThat(order.sale().amount()).as("what the gateway was asked for").isEqualTo(purchase.amount());
        order.assertCharged();
        provider.reports()
                .ifPresent(reports -> assertThat(order.reported(reports))
                        .as("the report")
                        .singleElement()
                        .extracting(Reports.Line::kind, Reports.Line::id, Reports.Line::charge, Reports.Line::amount)
                        .containsExactly(Reports.Kind.CHARGE, order.chargeId(), order.chargeId(), purchase.amount()));
    }

    private void decline() {
        SimulatedOrder<S> order = order();
        order.assertNo(Fact.Charged.class, "charges before any attempt");
        assertUnpaid(order.attempt(Status.PENDING), "a pending attempt");
        // A sale with rules takes no attempt while another is pending.
        order = order.sale().rules().isEmpty() ? order : order();
        assertUnpaid(order.attempt(Status.FAILED), "a decline");
        if (order.sale().finalDecline().isPresent()) {
            assertThat(order.sources().stream()
                            .flatMap(source -> Findings.facts(source.findings(), Fact.FinalDecline.class)))
                    .as("final declines, after the checkout's only attempt failed")
                    .isNotEmpty();
        } else {
            order.assertNo(Fact.FinalDecline.class, "final declines of a checkout that can still be paid");
            order.pay().assertCharged();
        }
    }

    private void authorize() {
        for (Status end : List.of(Status.SUCCEEDED, Status.FAILED)) {
            SimulatedOrder<S> order = order();
            Transaction hold =
                    order.gateway().till().authorize(order.sale().number()).orElseThrow();
            assertUnpaid(order, "an authorisation");
            order.gateway().till().settle(hold, end);
            if (end == Status.SUCCEEDED) {
                order.assertCharged();
            } else {
                assertUnpaid(order, "a released authorisation");
            }
        }
    }

    /** Wherever the words of a decline would undo a charge, the plugin goes by words, and no doubtful one may be "paid". */
    private void otherStatuses() {
        Set<String> declined = statuses(order().attempt(Status.FAILED));
        SimulatedOrder<S> order = order().pay();
        Set<String> paid = statuses(order);
        paid.removeAll(declined);
        Set<String> byWords = new HashSet<>();
        for (String word : declined) {
            Set<String> undone = charging(order, Set.of(), word);
            undone.removeAll(charging(order, paid, word));
            byWords.addAll(undone);
        }
        // Some gateways say "authorised" of a sale. Their simulator must then show how a mere hold differs.
        boolean saleIsAuthorized = showsAuthorizations() && !Collections.disjoint(paid, Rewording.AUTHORIZED);
        Stream.of(
                        saleIsAuthorized ? List.<String>of() : Rewording.AUTHORIZED,
                        Rewording.NOT_SUCCEEDED,
                        Rewording.UNCLEAR)
                .flatMap(List::stream)
                .forEach(word -> assertThat(charging(order, paid, word).stream().filter(byWords::contains))
                        .as("what still gives a charge when %s becomes '%s'", paid, word)
                        .isEmpty());
    }

    private void unknownStatus() {
        SimulatedOrder<S> order = order().pay();
        Set<String> paid = statuses(order);
        paid.removeAll(statuses(order().attempt(Status.FAILED)));
        reworded(order, paid, Rewording.UNLISTED_WORD)
                .forEach((source, findings) -> assertThat(Findings.facts(findings))
                        .as("%s, when %s becomes '%s'", source, paid, Rewording.UNLISTED_WORD)
                        .doesNotHaveAnyElementsOfTypes(
                                Fact.Declined.class, Fact.FinalDecline.class, Fact.Closed.class));
    }

    private void expire() {
        SimulatedOrder<S> order = order();
        order.gateway().till().close(order.sale().number(), Sale.Status.EXPIRED);
        assertUnpaid(order, "expiry");
    }

    private void tamper() {
        SimulatedOrder<S> order = order().attempt(Status.FAILED);
        SimulatedGateway<S> gateway = order.gateway();
        order = order.sale().finalDecline().isPresent() ? new SimulatedOrder<>(gateway, purchase) : order;
        gateway.till().refund(order.pay().sale().number(), RefundChecks.part(purchase.amount()), null);
        for (Notice notice : gateway.notices()) {
            new NoticeChecks<>(gateway.merchant(), Sample.of("simulated", notice)).survivesTampering();
        }
    }

    private void otherAccount() {
        SimulatedGateway<S> gateway = order().pay().gateway();
        assertThat(gateway.notices())
                .withFailMessage("another account takes this one's notice as genuine")
                .noneMatch(gateway.stranger()::verifies);
    }

    private void cancel() {
        SimulatedOrder<S> unpaid = order();
        done(unpaid.cancel());
        assertThat(unpaid.sale().status()).isEqualTo(Sale.Status.CANCELLED);
        SimulatedOrder<S> paid = order().pay();
        assertThat(paid.cancel()).isInstanceOf(Outcome.Refused.class);
        // A bare success is how some gateways say that they cancelled.
        Stream.concat(UnclearAnswers.PAGES.stream(), UnclearAnswers.REFUSALS.stream())
                .filter(page -> page.status() / 100 != 2 || page.text().startsWith("<"))
                .forEach(page -> assertThat(paid.gateway()
                                .filtering(
                                        (answer, changed) -> page,
                                        () -> Outcomes.caught(
                                                () -> paid.cancel().map(value -> true))))
                        .as("a cancellation that got %s", UnclearAnswers.describe(page))
                        .isNotInstanceOf(Outcome.Done.class));
    }

    private void loseCheckout() {
        UnclearAnswers.losses().forEach((name, fault) -> {
            SimulatedGateway<S> gateway = new SimulatedGateway<>(provider);
            Checkouts.Request request = gateway.request(purchase);
            UnclearAnswers.assertUnknown(
                    name,
                    UnclearAnswers.spoil(
                            gateway,
                            fault,
                            () -> provider.checkouts().orElseThrow().open(gateway.account(), request)));
            assertThat(gateway.till().sales())
                    .as("the gateway's sales after %s", name)
                    .hasSizeLessThan(2);
        });
    }

    private void assertUnpaid(SimulatedOrder<S> order, String after) {
        order.assertNo(Fact.Charged.class, "charges after " + after);
        provider.reports()
                .ifPresent(reports -> assertThat(order.reported(reports))
                        .as("the report after %s", after)
                        .isEmpty());
    }

    /** The status words in all that the gateway says of the order as it stands. */
    private static Set<String> statuses(SimulatedOrder<?> order) {
        Set<String> words = new TreeSet<>();
        Rewording.read(order, body -> {
            Rewording.statuses(body).forEach(field -> words.add(field.text()));
            return body;
        });
        return words;
    }

    /** The sources that give a charge when these statuses are replaced by a word. */
    private static Set<String> charging(SimulatedOrder<?> order, Set<String> statuses, String word) {
        Map<String, List<Finding>> readings = reworded(order, statuses, word);
        readings.values()
                .removeIf(findings ->
                        Findings.facts(findings, Fact.Charged.class).findAny().isEmpty());
        return readings.keySet();
    }

    private static Map<String, List<Finding>> reworded(SimulatedOrder<?> order, Set<String> statuses, String word) {
        return Rewording.read(
                order,
                body -> Rewording.replace(
                        body, Rewording.statuses(body).filter(field -> statuses.contains(field.text())), word));
    }

    private boolean showsAuthorizations() {
        return provider.simulator().orElseThrow().features().contains(Simulator.Feature.AUTHORIZATIONS);
    }

    private SimulatedOrder<S> order() {
        return new SimulatedOrder<>(provider, purchase);
    }
}
