package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.Case.Kind;
import dev.wasl.core.domain.OperationCommands.Escalate;
import dev.wasl.core.domain.OperationCommands.GrantPermit;
import dev.wasl.core.domain.OperationCommands.RecordOutcome;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Rejection.Code;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.RefundStatus;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gateways that report a running total of refunds, or only that there is one. */
class RefundTotalsTest extends InMemoryOrder {
    private final PaymentId payment = paid();

    @Test
    void eachRiseOfTheTotalIsARefund() {
        assertIgnored(payment, total("c", 0));
        hear(payment, total("c", 3_000));
        hear(payment, total("c", 5_000));

        assertThat(order().refunds()).extracting(Refund::amount).containsExactly(egp(3_000), egp(2_000));
        assertIgnored(payment, total("c", 5_000), total("c", 3_000));
    }

    @Test
    void aVoidedChargePaysNothing() {
        InMemoryOrder other = new InMemoryOrder();
        other.hear(other.payment().create(), new Fact.Charged("c", PRICE), total("c", 10_000));

        assertThat(other.count(Event.PaymentPaid.class)).isZero();
        other.assertLedger("");
    }

    @Test
    void aRiseOfExactlyAnUnknownRefundSettlesIt() {
        OperationId id = requestRefund(payment, 3_000L);
        send(id, new Outcome.Unknown<>("timeout"));
        hear(payment, total("c", 3_000));

        assertThat(order().refunds())
                .extracting(Refund::id, Refund::status)
                .containsExactly(tuple(id, Status.SUCCEEDED));
    }

    @Test
    void aSmallerRiseIsAnotherRefund() {
        send(requestRefund(payment, 3_000L), new Outcome.Unknown<>("timeout"));
        hear(payment, total("c", 2_999));

        assertLedger("gateway:1=7001, refunds_in_flight=-3000, sales=-4001");
    }

    @Test
    void aRiseIsNotTakenForARefundThatTheGatewayThenRefuses() {
        OperationId id = requestRefund(payment, 3_000L);
        take(new GrantPermit(id, "first", Duration.ZERO));
        hear(payment, total("c", 3_000));
        take(new RecordOutcome(id, "first", new Outcome.Refused<>("no")));

        assertThat(order().refunds())
                .extracting(Refund::origin, Refund::status)
                .containsExactly(
                        tuple(Refund.Origin.MERCHANT, Status.FAILED), tuple(Refund.Origin.TOTAL, Status.SUCCEEDED));
    }

    @ParameterizedTest
    @CsvSource({"1000, 5000, 3", "3000, 5000, 2", "4000, 5000, 2", "5000, 5000, 1", "6000, 6000, 1"})
    void aNamedRefundTakesThePlaceOfWhatTheTotalCounted(long named, long refunded, int refunds) {
        hear(payment, total("c", 3_000));
        hear(payment, total("c", 5_000));
        hear(payment, refunded("g", named, RefundStatus.SUCCEEDED));

        assertThat(balances()).containsEntry("gateway:1", 10_000 - refunded);
        assertThat(order().refundsOf(new ChargeKey(payment, "c"))).hasSize(refunds);
        assertThat(emitted()).containsOnlyOnce("refund.succeeded");
    }

    @Test
    void aCashRefundIsNoPartOfTheTotalSoBothTogetherCanBeTooMuch() {
        send(requestRefund(payment, 3_000L), new Outcome.Refused<>("cash"));
        resolve(Action.REFUNDED_OUTSIDE);
        hear(payment, total("c", 10_000));

        assertLedger("excess_refunds=3000, outside=-3000");
        assertCase(Kind.OVER_REFUNDED, egp(3_000), Action.DISMISS);
        resolve(Action.DISMISS);
        assertThat(openCases()).isEmpty();
    }

    @Test
    void aRefundOfUnknownSizeHoldsUpOthersUntilAPersonRecordsIt() {
        OperationId queued = requestRefund(payment, 1_000L);
        hear(payment, new Fact.RefundedSome("c"));
        assertCase(Kind.UNEXPLAINED_REFUND, PRICE, Action.RECORD_REFUND, Action.DISMISS);
        assertIgnored(payment, new Fact.RefundedSome("c"));
        assertIgnored(new GrantPermit(queued, "first", Duration.ofDays(1)));
        assertRejected(Code.INVALID_STATE, "resolve that case first", () -> requestRefund(payment, 1L));

        take(resolution(openCase(), Action.RECORD_REFUND, 2_500L));
        send(queued, done(Status.SUCCEEDED, null));
        assertLedger("gateway:1=6500, sales=-6500");
    }

    @Test
    void theRecordedAmountIsAPartOfTheCharge() {
        hear(payment, new Fact.RefundedSome("c"));
        Stream.of(null, 0L, 10_001L)
                .forEach(amount -> assertThatThrownBy(() -> take(resolution(openCase(), Action.RECORD_REFUND, amount)))
                        .isInstanceOf(InvalidField.class)
                        .hasMessageEndingWith("from 1 to 10000"));

        take(resolution(openCase(), Action.RECORD_REFUND, 10_000L));
        assertLedger("");
    }

    @Test
    void itHoldsUpOnlyItsOwnCharge() {
        charge(payment, "again", 10_000);
        hear(payment, new Fact.RefundedSome("again"));

        assertThat(state(requestRefund(payment, 1_000L)).status()).isEqualTo(Status.QUEUED);
    }

    @Test
    void ourOwnRefundExplainsItUnlessThatWasNotMade() {
        OperationId id = requestRefund(payment, 3_000L);
        send(id, new Outcome.Unknown<>("timeout"));
        hear(payment, new Fact.RefundedSome("c"));
        take(new Escalate(id));
        resolve(Action.FAILED);

        assertThat(openCases()).containsExactly(Kind.UNEXPLAINED_REFUND);
    }
}
