package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.OperationCommands.GrantPermit;
import dev.wasl.core.domain.OperationCommands.RecordOutcome;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.domain.Payment.Failure;
import dev.wasl.core.support.Rejection.Code;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.Advice;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class CardChargeRulesTest extends InMemoryOrder {
    private static final Outcome<OperationCommands.Answer> SILENCE = new Outcome.Unknown<>("timeout");

    @Test
    void aChargeIsBookedOnlyOnTheGatewaysWord() {
        PaymentId payment = start("pm_1");
        assertThat(emitted()).containsExactly("payment.created", "card_charge.started");
        assertThat(order().needsCheckout(order().payment(payment))).isFalse();
        assertThat(order().payment(payment).checkouts()).containsExactly(new CheckoutKey("ref", false, null, true));
        permit(payment);
        assertLedger("");

        charge(payment, "c", 10_000);
        take(new RecordOutcome(of(payment).id(), "first", done(Status.ACCEPTED, null)));

        assertThat(of(payment).status()).isEqualTo(Status.SUCCEEDED);
        assertThat(of(payment).advice()).isNull();
        assertLedger("gateway:1=10000, sales=-10000");
        assertRejected(Code.ORDER_PAID, "was paid", () -> start("pm_1"));
    }

    @Test
    void whileTheOutcomeIsUnknownTheOrderTakesNoOtherPayment() {
        PaymentId payment = start("pm_1");
        send(of(payment).id(), SILENCE);

        assertThat(start("pm_1")).isEqualTo(payment);
        assertThat(emitted()).isEmpty();
        assertRejected(Code.INVALID_STATE, "no other payment", () -> start("pm_2"));
        assertRejected(
                Code.INVALID_STATE,
                "no other payment",
                () -> take(new CardChargeRules.Start(payment().of(egp(1)).command(), "pm_1")));
        assertRejected(Code.INVALID_STATE, "no other payment", () -> payment().create());
        assertRejected(
                Code.INVALID_STATE,
                "no other payment",
                () -> payment().from("w").create());
        assertRejected(Code.INVALID_STATE, "may be taking", () -> take(new PaymentCommands.Cancel(payment)));
        assertIgnored(new PaymentCommands.Expire(payment));
        assertIgnored(new PaymentCommands.RenewCheckout(payment, "another"));
        assertIgnored(new GrantPermit(of(payment).id(), "second", Duration.ZERO));
    }

    @Test
    void aCommandThatIsCommittedTwiceChargesOnce() {
        Command start = new CardChargeRules.Start(payment().command(), "pm_1");
        PaymentId payment = new PaymentId(take(start));
        hear(payment, new Fact.FinalDecline("a"));

        assertThat(take(start)).isEqualTo(payment.value());
        assertThat(emitted()).isEmpty();
    }

    @Test
    void cancellingTheOrderDoesNotFreeItForAnotherCharge() {
        PaymentId payment = start("pm_1");
        send(of(payment).id(), SILENCE);
        take(new OrderCommands.Cancel());

        assertRejected(Code.INVALID_STATE, "no other payment", () -> start("pm_1"));

        hear(payment, new Fact.FinalDecline("a"));
        assertThat(start("pm_1")).isNotEqualTo(payment);
    }

    @Test
    void aDeclineKeepsItsAdviceAndTheNextRequestIsANewCharge() {
        PaymentId payment = start("pm_1");
        permit(payment);
        hear(payment, new Fact.FinalDecline("a", Advice.DO_NOT_TRY_AGAIN, "lost_card"));

        assertThat(emitted()).containsExactly("checkout.declined", "card_charge.updated", "payment.failed");
        assertThat(of(payment))
                .extracting(CardCharge::advice, CardCharge::code)
                .containsExactly(Advice.DO_NOT_TRY_AGAIN, "lost_card");
        assertThat(failure(payment)).isEqualTo(Failure.DECLINED);
        assertIgnored(new RecordOutcome(of(payment).id(), "first", done(Status.ACCEPTED, null)));
        assertIgnored(new PaymentCommands.RetryCheckout(payment, "another"));
        assertThat(start("pm_1")).isNotEqualTo(payment);
    }

    @Test
    void anyDeclineUnderItsReferenceEndsIt() {
        PaymentId payment = start("pm_1");
        permit(payment);
        hear(payment, new Fact.Pending("a"));
        assertThat(of(payment).status()).isEqualTo(Status.ACCEPTED);

        hear(payment, new Fact.Declined("a"));

        assertThat(of(payment))
                .extracting(CardCharge::status, CardCharge::advice)
                .containsExactly(Status.FAILED, Advice.TRY_AGAIN_LATER);
    }

    @Test
    void whenTheBankWantsThePayerTheyGetACheckoutUnlessAnotherChargeIsUnderWay() {
        PaymentId payment = start("pm_1");
        permit(payment);
        Fact decline = new Fact.FinalDecline("a", Advice.AUTHENTICATE, null);
        hear(payment, decline);
        assertThat(failure(payment)).isEqualTo(Failure.AUTHENTICATION_REQUIRED);

        PaymentId second = start("pm_2");
        assertIgnored(new PaymentCommands.RetryCheckout(payment, "too early"));
        hear(second, new Fact.FinalDecline("b"));
        take(new PaymentCommands.RetryCheckout(payment, "checkout"));

        assertThat(order().needsCheckout(order().payment(payment))).isTrue();
        assertIgnored(payment, decline);
        assertThat(payment().create()).isNotEqualTo(payment);
        hear(payment, new Fact.FinalDecline("at the checkout"));
        assertThat(failure(payment)).isEqualTo(Failure.DECLINED);
        charge(payment, "c", 10_000);
        assertThat(status(payment)).isEqualTo(Payment.Status.PAID);
    }

    @Test
    void aRefusalFailsThePaymentAndGivesNoAdvice() {
        PaymentId payment = start("pm_1");
        send(of(payment).id(), new Outcome.Refused<>("no such integration"));

        assertThat(failure(payment)).isEqualTo(Failure.GATEWAY_REFUSED);
        assertThat(order().payment(payment).refusal()).isEqualTo("no such integration");
        assertThat(of(payment).advice()).isNull();
    }

    @Test
    void anAnswerThatShowsNothingIsUnknownAndGoesToAPersonWhoMayBeWrong() {
        PaymentId payment = start("pm_1");
        send(of(payment).id(), done(Status.ACCEPTED, null));
        assertThat(of(payment).status()).isEqualTo(Status.UNKNOWN);
        pass(Duration.ofMinutes(1));
        take(new OperationCommands.Escalate(of(payment).id()));
        assertCase(Case.Kind.UNKNOWN_OUTCOME, PRICE, Action.RETRY, Action.FAILED);
        assertThat(openCase().summary()).contains("100.00 EGP on a saved card");

        resolve(Action.FAILED);
        assertThat(failure(payment)).isEqualTo(Failure.GATEWAY_UNAVAILABLE);
        assertThat(of(payment).advice()).isEqualTo(Advice.TRY_AGAIN_LATER);
        assertThat(order().mayYetBePaid(order().payment(payment))).isTrue();

        charge(payment, "c", 10_000);
        assertThat(status(payment)).isEqualTo(Payment.Status.PAID);
    }

    @Test
    void nothingIsSentOnceTheOrderIsPaidOrThePaymentsTimeIsUp() {
        PaymentId late = start("pm_1");
        assertThat(of(late).isWanted(order(), now())).isTrue();
        pass(Duration.ofHours(1));
        assertThat(of(late).isWanted(order(), now())).isFalse();
        permit(late);
        assertThat(of(late).status()).isEqualTo(Status.FAILED);

        PaymentId checkout = payment().create();
        PaymentId card = start("pm_1");
        assertThat(card).isNotEqualTo(checkout);
        charge(checkout, "c", 10_000);
        permit(card);

        assertThat(of(card).status()).isEqualTo(Status.FAILED);
        assertThat(status(card)).isEqualTo(Payment.Status.CANCELLED);
    }

    @Test
    void aPayerWhoIsPayingAtACheckoutIsNotChargedToo() {
        PaymentId checkout = payment().create();
        hear(checkout, new Fact.Pending("a"));
        assertRejected(Code.INVALID_STATE, "under way", () -> start("pm_1"));
        hear(checkout, new Fact.Declined("a"), new Fact.Approved("approval", PRICE));
        OperationId confirmation = order().confirmations().get(0).id();
        PaymentId card = start("pm_1");

        permit(card);

        assertIgnored(new GrantPermit(confirmation, "first", Duration.ZERO));
    }

    @Test
    void aChargeWaitsForAConfirmation() {
        hear(payment().create(), new Fact.Approved("approval", PRICE));
        take(new GrantPermit(order().confirmations().get(0).id(), "first", Duration.ZERO));

        assertIgnored(new GrantPermit(of(start("pm_1")).id(), "first", Duration.ZERO));
    }

    @Test
    void afterARestoreTheGatewayIsAskedFirstAndALostChargeThatItShowsIsNotSentAgain() {
        PaymentId payment = start("pm_1");
        assertThat(of(payment).mayLackHistory(order(), NOW.minus(Duration.ofDays(89))))
                .isTrue();
        assertThat(of(payment).mayLackHistory(order(), NOW.minus(Duration.ofDays(90))))
                .isFalse();
        assertIgnored(afterRestore(of(payment).id(), false, true));

        charge(payment, "lost", 10_000);

        assertThat(of(payment).status()).isEqualTo(Status.SUCCEEDED);
        assertIgnored(new GrantPermit(of(payment).id(), "first", Duration.ZERO));
    }

    @Test
    void untilTheRestoresCaseIsResolvedAChargeFailsUnsentWhateverTheGatewayShows() {
        PaymentId payment = start("pm_1");
        take(afterRestore(of(payment).id(), true, false));

        assertThat(status(payment)).isEqualTo(Payment.Status.FAILED);
        assertThat(of(payment).state().problem()).contains("may repeat a charge");
        assertThat(of(payment).advice()).isEqualTo(Fact.Advice.TRY_AGAIN_LATER);
    }

    @Test
    void aCardIsSavedOnceAndNeverAfterAnErasure() {
        PaymentId erased = payment().at(2).create();
        take(new PaymentCommands.Erase(erased));
        assertIgnored(new CardChargeRules.RecordSaved(erased, "pm_1"));

        PaymentId payment = paid();
        take(new CardChargeRules.RecordSaved(payment, "pm_1"));
        assertIgnored(new CardChargeRules.RecordSaved(payment, "pm_2"));
        assertThat(order().savedCardOf(payment)).contains("pm_1");
    }

    @Test
    void anotherCustomersIdNeverReusesAPayment() {
        PaymentId first = payment().forCustomer(NOBODY.withId("ali")).create();

        assertThat(payment().forCustomer(NOBODY.withId("Ali")).create()).isNotEqualTo(first);
        assertThat(status(first)).isEqualTo(Payment.Status.CANCELLED);
    }

    private PaymentId start(String method) {
        return new PaymentId(take(new CardChargeRules.Start(payment().command(), method)));
    }

    private void permit(PaymentId payment) {
        take(new GrantPermit(of(payment).id(), "first", Duration.ZERO));
    }

    private CardCharge of(PaymentId payment) {
        return order().cardChargeOf(payment).orElseThrow();
    }

    private Failure failure(PaymentId payment) {
        assertThat(status(payment)).isEqualTo(Payment.Status.FAILED);
        return order().failure(order().payment(payment)).orElseThrow();
    }
}
