package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.Case.Kind;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection.Code;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.DisputeStatus;
import dev.wasl.spi.notice.Fact.RefundStatus;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When cases open, come back and close. Those about held money and refunds are tested with their rules. */
class CaseRulesTest extends InMemoryOrder {
    private final PaymentId payment = payment().create();

    @Test
    void aCaseIsResolvedOnce() {
        charge(payment, "c", 9_000);
        Case open = openCase();
        Command refund = resolution(open, Action.REFUND, null);

        assertThat(take(refund)).isEqualTo(open.id().toString());
        assertThat(List.of(open.status(), order().supportCase(open.id()).status()))
                .containsExactly("open", "resolved");
        assertIgnored(refund);
        assertRejected(Code.INVALID_STATE, "already resolved", () -> take(resolution(open, Action.REFUND, null)));
    }

    @Test
    void aCaseThatEventsSettledComesBackWithItsProblem() {
        charge(payment, "c", 10_000);
        hear(payment, refunded("g", 3_000, RefundStatus.PENDING), new Fact.RefundedSome("c"));
        hear(payment, refunded("g", 3_000, RefundStatus.FAILED));
        hear(payment, refunded("h", 1_000, RefundStatus.PENDING));
        assertThat(openCases()).doesNotContain(Kind.UNEXPLAINED_REFUND);

        hear(payment, refunded("h", 1_000, RefundStatus.FAILED));
        assertThat(openCases()).containsOnlyOnce(Kind.UNEXPLAINED_REFUND);
    }

    @Test
    void aRefundWithoutItsChargeIsReportedUntilTheChargeComes() {
        PaymentId other = payment().at(2).create();
        hear(payment, total("c", 3_000));
        assertIgnored(new CaseCommands.ReportOrphans(other));
        take(new CaseCommands.ReportOrphans(payment));
        assertCase(Kind.UNMATCHED_NOTICE, null, Action.DISMISS);

        charge(payment, "c", 10_000);
        assertThat(openCases()).isEmpty();
    }

    @Test
    void refundsAndDisputesInAnotherCurrencyAreReportedAndNotBooked() {
        Money dollars = Money.of(100, "USD");
        charge(payment, "c", 10_000);
        hear(payment, new Fact.Disputed("d", "c", dollars, DisputeStatus.OPEN, null));
        take(new CaseCommands.ReportOrphans(payment));
        hear(payment, new Fact.Refunded("g", "c", dollars, RefundStatus.SUCCEEDED, null, null));

        assertThat(openCases()).containsExactly(Kind.DISPUTE, Kind.UNMATCHED_NOTICE);
        assertLedger("gateway:1=10000, sales=-10000");
    }

    @Test
    void aCheckoutThatChargedNothingPaysNothingAndIsReportedOnce() {
        hear(payment, new Fact.NothingCharged());
        assertCase(Kind.NOTHING_CHARGED, PRICE, Action.DISMISS);
        assertThat(status(payment)).isEqualTo(Payment.Status.PENDING);

        resolve(Action.DISMISS);
        assertIgnored(payment, new Fact.NothingCharged());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSlowAttemptIsReportedUntilItIsPaidOrClosed(boolean paid) {
        hear(payment, new Fact.Pending("c"));
        take(new CaseCommands.ReportSlowAttempt(payment));
        assertCase(Kind.SLOW_ATTEMPT, PRICE, Action.DISMISS);

        hear(payment, paid ? new Fact.Charged("c", PRICE) : new Fact.Closed());
        assertThat(openCases()).isEmpty();
    }

    @Test
    void aCancelledPaymentsSlowAttemptIsReportedUntilItIsDeclined() {
        hear(payment, new Fact.Pending("c"));
        take(new PaymentCommands.Cancel(payment));
        take(new CaseCommands.ReportSlowAttempt(payment));
        assertCase(Kind.SLOW_ATTEMPT, PRICE, Action.DISMISS);

        hear(payment, new Fact.Declined("c"));
        assertThat(openCases()).isEmpty();
    }

    @Test
    void aFailedInquiryIsReportedForEachPaymentUntilTheGatewayShowsIt() {
        PaymentId other = payment().at(2).create();
        hear(payment, new Fact.NothingCharged());
        take(new CaseCommands.ReportFailedInquiry(payment, "timeout"));
        take(new CaseCommands.ReportFailedInquiry(other, "timeout"));
        take(new CaseCommands.SettleFailedInquiry(payment));

        assertThat(order().cases())
                .filteredOn(Case::isOpen)
                .extracting(Case::kind, Case::payment)
                .containsExactly(tuple(Kind.NOTHING_CHARGED, payment), tuple(Kind.INQUIRY_FAILED, other));
        assertIgnored(new CaseCommands.SettleFailedInquiry(payment));
    }

    @Test
    void aFailedInquiryComesBackAtOnceAfterARetryAndADayAfterADismissal() {
        Command report = new CaseCommands.ReportFailedInquiry(payment, "timeout");
        take(report);
        assertIgnored(report);
        resolve(Action.RETRY);
        take(report);
        assertThat(openCase().summary()).isEqualTo("Wasl cannot learn from acme how this payment stands: timeout");

        resolve(Action.DISMISS);
        pass(Duration.ofDays(1).minusSeconds(1));
        assertIgnored(report);
        pass(Duration.ofSeconds(1));
        take(report);
        assertCase(Kind.INQUIRY_FAILED, PRICE, Action.RETRY, Action.DISMISS);
    }

    @Test
    void aCaseOfNoOrderIsNamedByItsKindAndSubject() {
        assertThat(new NewCase(Kind.BAD_SIGNATURES, "7", Message.untranslated("")).topic())
                .isEqualTo("bad_signatures/7");
    }
}
