package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.PaymentCommands.Cancel;
import dev.wasl.core.domain.PaymentCommands.Create;
import dev.wasl.core.domain.PaymentCommands.Erase;
import dev.wasl.core.domain.PaymentCommands.Expire;
import dev.wasl.core.support.Rejection.Code;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts.Customer;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Creating, reusing and cancelling payments. */
class PaymentRulesTest extends InMemoryOrder {

    @Test
    void aNewPaymentIsPendingAndMovesNoMoney() {
        PaymentId payment = payment().create();

        assertThat(emitted()).containsExactly("payment.created");
        assertThat(status(payment)).isEqualTo(Payment.Status.PENDING);
        assertThat(order().name()).hasToString("A-1");
        assertThat(order().key())
                .isEqualTo(StreamKey.of(order().merchant(), order().id().toString()));
        assertThat(order().sequence()).isEqualTo(1);
        assertLedger("");
    }

    @Test
    void aCreationThatIsDecidedTwiceHasOneEffectEvenOnceTheOrderIsPaid() {
        Create create = payment().command();
        take(create);
        charge(create.spec().id(), "c", 10_000);

        assertThat(take(create)).isEqualTo(create.spec().id().value());
        assertThat(emitted()).isEmpty();
    }

    @Test
    void aSecondClickGivesTheSamePayment() {
        assertThat(payment().create()).isEqualTo(payment().create());
    }

    @Test
    void anotherGatewayMethodOrTrackedCheckoutIsAnotherWayToPay() {
        assertThat(List.of(
                        payment().create(),
                        payment().at(2).create(),
                        payment().by("wallet").create(),
                        payment().tracking("x").create()))
                .doesNotHaveDuplicates()
                .allMatch(payment -> status(payment) == Payment.Status.PENDING);
    }

    @Test
    void aPaymentIsReusedUntilItsExpiry() {
        PaymentId first = payment().create();
        pass(Duration.ofSeconds(3599));
        assertThat(payment().create()).isEqualTo(first);

        pass(Duration.ofSeconds(1));
        assertThat(payment().create()).isNotEqualTo(first);
    }

    @Test
    void aPaymentThatIsClosedCancelledOrChargedIsNotReused() {
        take(new Expire(payment().create()));
        take(new Cancel(payment().create()));
        charge(payment().create(), "c", 9_000);
        payment().create();

        assertThat(order().payments())
                .extracting(order()::status)
                .containsExactly(
                        Payment.Status.FAILED,
                        Payment.Status.CANCELLED,
                        Payment.Status.MISMATCH,
                        Payment.Status.PENDING);
    }

    @Test
    void aTrackedPaymentIsReusedEvenAfterItExpired() {
        PaymentId first = payment().tracking("x").create();
        take(new Expire(first));

        assertThat(payment().tracking("x").create()).isEqualTo(first);
        assertThat(order().payment(first).latestCheckout()).isEqualTo(new CheckoutKey("x", true, null));
    }

    @Test
    void anotherPriceOrWalletCancelsTheEarlierPayments() {
        payment().create();
        payment().of(egp(12_000)).create();
        payment().of(egp(12_000)).toppingUp("u7").create();

        assertThat(order().payments())
                .extracting(Payment::cancelReason)
                .containsExactly(Payment.CancelReason.NEW_TERMS, Payment.CancelReason.NEW_TERMS, null);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        # first name, first email, second name, second email, outcome
        Mona, m@example.com, Mona, m@example.com, reused
        Mona, m@example.com, MONA, M@example.com, reused
        Mona, m@example.com, Mona,              , reused
        Mona, m@example.com,     ,              , reused
        Mona,              , Mona, m@example.com, replaced
            ,              , Mona,              , replaced
        Mona, m@example.com, Mona, x@example.com, replaced
        Mona,              ,     , m@example.com, replaced
        """)
    void aCheckoutIsReusedOnlyForTheSameCustomerWithNoNewDetails(
            String name, String email, String secondName, String secondEmail, String outcome) {
        PaymentId first = payment().forCustomer(new Customer(name, email, null)).create();
        PaymentId second = payment()
                .forCustomer(new Customer(secondName, secondEmail, null))
                .create();

        assertThat(second.equals(first) ? "reused" : "replaced").isEqualTo(outcome);
        assertThat(order().payment(first).cancelled()).isEqualTo(outcome.equals("replaced"));
    }

    @Test
    void anotherGatewayMayAskForMoreDetailsButNotForAnotherPerson() {
        PaymentId anonymous = payment().create();
        PaymentId mona =
                payment().at(2).forCustomer(new Customer("Mona", null, null)).create();
        payment().at(3).forCustomer(new Customer("Mona", null, "+201001234567")).create();
        assertThat(status(mona)).isEqualTo(Payment.Status.PENDING);

        payment().at(4).forCustomer(new Customer("Omar", null, null)).create();
        assertThat(status(mona)).isEqualTo(Payment.Status.CANCELLED);
        assertThat(status(anonymous)).isEqualTo(Payment.Status.PENDING);
    }

    @Test
    void newDetailsDoNotReplaceATrackedCheckout() {
        assertThat(payment().tracking("x").create())
                .isEqualTo(payment()
                        .tracking("x")
                        .forCustomer(new Customer("Mona", null, null))
                        .create());
    }

    @Test
    void aPaidOrderTakesNoNewPayment() {
        PaymentId payment = paid();

        assertRejected(Code.ORDER_PAID, "paid by " + payment.value(), payment().at(2)::create);
    }

    @Test
    void anOrderHasAtMost200Payments() {
        for (int account = 1; account <= 200; account++) {
            payment().at(account).create();
        }

        assertRejected(Code.INVALID_STATE, "at most 200", payment().at(201)::create);
    }

    @Test
    void aWalletPaysAtOnceWithAllThatItHolds() {
        wallets.put("u7", 10_000L);
        PaymentId payment = payment().from("u7").create();

        assertThat(emitted()).containsExactly("payment.created", "payment.paid");
        assertThat(order().payment(payment).checkouts()).isEmpty();
        assertLedger("sales=-10000, wallet:u7=10000");
    }

    @Test
    void aWalletThatIsShortPaysNothing() {
        wallets.put("u7", 9_999L);

        assertRejected(
                Code.INSUFFICIENT_FUNDS,
                "holds 99.99 EGP, less than 100.00 EGP",
                payment().from("u7")::create);
    }

    @Test
    void cancellingTouchesOnePaymentOnce() {
        PaymentId payment = payment().create();
        payment().at(2).create();

        assertThat(take(new Cancel(payment))).isEqualTo(payment.value());
        assertThat(order().payments())
                .extracting(Payment::cancelReason)
                .containsExactly(Payment.CancelReason.MERCHANT, null);
        assertIgnored(new Cancel(payment));
    }

    @Test
    void aPaymentThatHasMoneyCannotBeCancelled() {
        PaymentId payment = payment().create();
        charge(payment, "short", 9_000);
        assertRejected(Code.INVALID_STATE, "is mismatch", () -> take(new Cancel(payment)));

        charge(payment, "c", 10_000);
        assertRejected(Code.INVALID_STATE, "is paid", () -> take(new Cancel(payment)));
    }

    @Test
    void detailsAreErasedOnce() {
        PaymentId payment = paid();
        take(new Erase(payment));

        assertThat(emitted()).containsExactly("details.erased");
        assertIgnored(new Erase(payment));
    }

    @Test
    void aPaymentPredatesATimeByItsCreationOrByItsCharge() {
        PaymentId payment = payment().create();
        assertThat(order().predates(payment, NOW)).isTrue();

        hear(payment, new Fact.Charged("c", PRICE, NOW.minusSeconds(60), null, null));
        assertThat(order().predates(payment, NOW.minusSeconds(60))).isTrue();
        assertThat(order().predates(payment, NOW.minusSeconds(61))).isFalse();
    }
}
