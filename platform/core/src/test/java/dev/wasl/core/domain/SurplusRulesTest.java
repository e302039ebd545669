package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.Case.Kind;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.domain.PaymentCommands.Cancel;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.DisputeStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Money for an order that is already paid, or for a payment that was cancelled. */
class SurplusRulesTest extends InMemoryOrder {
    private final PaymentId payment = payment().create();
    private final ChargeKey surplus = new ChargeKey(payment, "again");

    @Test
    void itGoesBackByItselfOnceTheGatewayConfirmsIt() {
        payTwice();
        assertThat(emitted()).containsExactly("payment.surplus");
        assertLedger("gateway:1=20000, held=-10000, sales=-10000");

        take(new ChargeRules.SettleSurplus(surplus, true));
        assertThat(lastRefund())
                .extracting(Refund::charge, Refund::amount, Refund::origin)
                .containsExactly(surplus, PRICE, Refund.Origin.WASL);
        assertIgnored(new ChargeRules.SettleSurplus(surplus, true));

        send(lastRefund().id(), done(Status.SUCCEEDED, "g"));
        assertThat(emitted()).as("the order's own money is not refunded").containsExactly("refund.succeeded");
        assertThat(order().cases()).isEmpty();
        assertLedger("gateway:1=10000, sales=-10000");
    }

    @Test
    void aCancelledPaymentIsNotPaidAndItsMoneyGoesBack() {
        take(new Cancel(payment));
        charge(payment, "again", 10_000);
        take(new ChargeRules.SettleSurplus(surplus, true));

        assertThat(status(payment)).isEqualTo(Payment.Status.CANCELLED);
        assertLedger("gateway:1=10000, refunds_in_flight=-10000");
    }

    @Test
    void onlyWhatIsLeftOfItGoesBack() {
        payTwice();
        hear(payment, total("again", 4_000));
        take(new ChargeRules.SettleSurplus(surplus, true));

        assertThat(lastRefund().amount()).isEqualTo(egp(6_000));
    }

    @Test
    void nothingIsLeftToDoIfTheGatewayReturnedIt() {
        payTwice();
        hear(payment, total("again", 10_000));
        take(new ChargeRules.SettleSurplus(surplus, true));

        assertThat(emitted()).containsExactly("charge.updated");
    }

    @Test
    void unconfirmedItWaitsForAPerson() {
        payTwice();
        take(new ChargeRules.SettleSurplus(surplus, false));

        assertThat(order().refunds()).isEmpty();
        assertCase(Kind.SURPLUS, PRICE, Action.REFUND, Action.REFUNDED_OUTSIDE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "c is refunded",
                "c is disputed",
                "c is partly refunded",
                "again is disputed",
                "again is partly refunded"
            })
    void itWaitsForAPersonUnlessBothChargesAreIntact(String trouble) {
        String charge = trouble.substring(0, trouble.indexOf(' '));
        payTwice();
        hear(
                payment,
                trouble.contains("disputed")
                        ? disputed(charge, 1, DisputeStatus.OPEN)
                        : trouble.contains("partly") ? new Fact.RefundedSome(charge) : total(charge, 10_000));
        take(new ChargeRules.SettleSurplus(surplus, true));

        assertThat(order().refundsOf(surplus)).isEmpty();
        assertThat(openCases()).contains(Kind.SURPLUS);
    }

    @Test
    void aFailedRefundOfItOpensACase() {
        payTwice();
        take(new ChargeRules.SettleSurplus(surplus, true));
        send(lastRefund().id(), new Outcome.Refused<>("cash"));

        assertCase(Kind.SURPLUS, PRICE, Action.REFUND, Action.REFUNDED_OUTSIDE);
        assertThat(openCase().summary())
                .isEqualTo(
                        "100.00 EGP arrived for a cancelled payment or a paid order, and is held. Returning it failed: cash");
    }

    @Test
    void aMerchantWhoHoldsSurplusDecidesOnIt() {
        holdsSurplus = true;
        payTwice();
        assertThat(emitted()).containsExactly("payment.surplus", "case.opened");
        assertIgnored(new ChargeRules.SettleSurplus(surplus, true));

        resolve(Action.REFUND);
        assertThat(openCases()).isEmpty();
        assertLedger("gateway:1=20000, refunds_in_flight=-10000, sales=-10000");
    }

    @Test
    void aRefundAtTheDashboardSettlesItsCase() {
        holdsSurplus = true;
        payTwice();
        hear(payment, total("again", 10_000));

        assertThat(order().cases())
                .extracting(each -> each.resolution().action())
                .containsExactly(Action.SETTLED);
    }

    @Test
    void twoGatewaysThatUseOneChargeIdGetACaseEach() {
        holdsSurplus = true;
        PaymentId other = payment().at(2).create();
        payTwice();
        charge(other, "again", 10_000);

        assertThat(openCases()).containsExactly(Kind.SURPLUS, Kind.SURPLUS);
    }

    private void payTwice() {
        charge(payment, "c", 10_000);
        charge(payment, "again", 10_000);
    }
}
