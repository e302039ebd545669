package dev.wasl.testkit;

import static dev.wasl.testkit.Checks.check;
import static dev.wasl.testkit.Checks.when;
import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds.Receipt;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.RefundStatus;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Transaction;
import dev.wasl.spi.simulator.Transaction.Status;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;

record RefundChecks<S>(Provider<S> provider, Checkouts.Purchase purchase) {
    Stream<DynamicTest> all() {
        if (provider.refunds().isEmpty()) {
            return Stream.empty();
        }
        Set<Simulator.Feature> features = provider.simulator().orElseThrow().features();
        return Checks.concat(
                Stream.of(
                        check("two equal refunds count as two", this::refund),
                        check("a refund above the charge is not done", this::refundTooMuch),
                        check("a refund whose reply is lost is unknown, and paid once", this::lose),
                        check("a refund that timed out, or has an unclear status, is unknown", this::unclear),
                        check("a refund that is called pending or failed has not succeeded", this::notSucceeded)),
                when(
                        features.contains(Simulator.Feature.PENDING_REFUNDS),
                        check("a pending refund counts only once it succeeds", this::pending)),
                when(
                        features.contains(Simulator.Feature.FAILED_REFUNDS),
                        check("a failed refund does not count", this::failed)));
    }

    /** About a quarter, in whole major units or else in tens, since some gateways take no other last digits. */
    static long part(Money amount) {
        long quarter = amount.minor() / 4;
        long major =
                BigDecimal.TEN.pow(amount.currency().getDefaultFractionDigits()).longValue();
        long step = amount.minor() % major == 0 && quarter >= major ? major : 10;
        return quarter / step * step;
    }

    private void refund() {
        SimulatedOrder<S> order = paid();
        done(order.refund("ref_1", part()));
        done(order.refund("ref_2", part()));
        order.assertRefunded(2 * part());
        done(order.refund("ref_3", purchase.amount().minor() - 2 * part()));
        order.assertRefunded(purchase.amount().minor());
    }

    private void refundTooMuch() {
        SimulatedOrder<S> order = paid();
        assertThat(status(order.refund("ref_1", purchase.amount().minor() + part())))
                .as("the refund")
                .isNotIn(RefundStatus.SUCCEEDED, RefundStatus.PENDING);
        order.assertRefunded(0);
    }

    private void lose() {
        UnclearAnswers.losses().forEach((name, fault) -> {
            SimulatedOrder<S> order = paid();
            UnclearAnswers.assertUnknown(
                    name, UnclearAnswers.spoil(order.gateway(), fault, () -> order.refund("ref_1", part())));
            if (!provider.refunds().orElseThrow().resendWindow().isZero()) {
                done(order.refund("ref_1", part()));
            }
            order.assertRefunded(part());
        });
    }

    /** "Pending" will also do, since Wasl then keeps the money reserved and goes on asking. */
    private void unclear() {
        Rewording.UNCLEAR.forEach(word -> UnclearAnswers.assertUnknown(
                "the status '" + word + "'",
                answered(Rewording.saying(word)).filter(outcome -> status(outcome) != RefundStatus.PENDING)));
        UnclearAnswers.assertUnknown(
                "an unlisted code",
                answered(Rewording::withUnlistedCodes)
                        .filter(outcome -> status(outcome) == null || status(outcome) == RefundStatus.FAILED));
    }

    private void notSucceeded() {
        SimulatedOrder<S> order = paid();
        done(order.refund("ref_1", part()));
        List<String> ids = order.sources().stream()
                .flatMap(source -> Findings.facts(source.findings(), Fact.Refunded.class))
                .map(Fact.Refunded::id)
                .toList();
        for (String word : Rewording.NOT_SUCCEEDED) {
            answered(Rewording.saying(word)).ifPresent(outcome -> {
                assertThat(status(outcome))
                        .as("a refund whose answer says '%s'", word)
                        .isNotEqualTo(RefundStatus.SUCCEEDED);
                if (word.equalsIgnoreCase("pending")) {
                    assertMayYetSucceed(outcome);
                }
            });
            AtomicBoolean reworded = new AtomicBoolean();
            Map<String, List<Finding>> readings = Rewording.read(
                    order,
                    body -> Rewording.replace(body, statusesBeside(ids, body).peek(field -> reworded.set(true)), word));
            if (reworded.get() && readings.containsKey("an inquiry")) {
                assertThat(Findings.facts(readings.get("an inquiry"), Fact.Refunded.class)
                                .map(Fact.Refunded::status))
                        .as("a refund that an inquiry finds '%s'", word)
                        .doesNotContain(RefundStatus.SUCCEEDED);
            }
        }
    }

    private void pending() {
        for (Status end : List.of(Status.SUCCEEDED, Status.FAILED)) {
            SimulatedOrder<S> order = paid();
            order.gateway().till().nextRefund(order.sale().number(), Status.PENDING);
            assertMayYetSucceed(order.refund("ref_1", part()));
            order.assertRefunded(0);
            List<Transaction> history = order.sale().transactions();
            order.gateway().till().settle(history.get(history.size() - 1), end);
            order.assertRefunded(end == Status.SUCCEEDED ? part() : 0);
        }
    }

    private void failed() {
        SimulatedOrder<S> order = paid();
        order.gateway().till().nextRefund(order.sale().number(), Status.FAILED);
        assertThat(status(order.refund("ref_1", part())))
                .as("a refund that failed")
                .isNotEqualTo(RefundStatus.SUCCEEDED);
        order.assertRefunded(0);
    }

    private static void assertMayYetSucceed(Outcome<Receipt> outcome) {
        assertThat(status(outcome) == RefundStatus.PENDING || outcome instanceof Outcome.Unknown)
                .withFailMessage("a pending refund was read as %s", outcome)
                .isTrue();
    }

    /** The statuses in the objects that have one of these ids. */
    private static Stream<Field> statusesBeside(List<String> ids, byte[] body) {
        List<String> objects = Rewording.fields(body)
                .filter(field -> ids.contains(field.text()))
                .map(field -> field.name().replaceFirst("[^/ ]*$", ""))
                .toList();
        return Rewording.statuses(body).filter(field -> objects.stream().anyMatch(field.name()::startsWith));
    }

    private static @Nullable RefundStatus status(Outcome<Receipt> outcome) {
        return Outcomes.value(outcome).map(Receipt::status).orElse(null);
    }

    private Optional<Outcome<Receipt>> answered(UnaryOperator<Http.Response> fault) {
        SimulatedOrder<S> order = paid();
        return UnclearAnswers.spoil(order.gateway(), fault, () -> order.refund("ref_1", part()));
    }

    private long part() {
        return part(purchase.amount());
    }

    private SimulatedOrder<S> paid() {
        return new SimulatedOrder<>(provider, purchase).pay();
    }
}
