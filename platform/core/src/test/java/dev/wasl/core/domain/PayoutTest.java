package dev.wasl.core.domain;

import static java.time.temporal.ChronoUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.support.Rejection;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import org.junit.jupiter.api.Test;

class PayoutTest {
    private static final Instant SENT = Instant.parse("2027-01-10T10:00:00Z");
    private static final Payout PAYOUT =
            new Payout("payout_1", 7, null, Money.of(1000, "EGP"), 50, 7, SENT, null, null);
    private static final Payout DEPOSITED =
            PAYOUT.deposited(new Payout.Deposit("cib", day(2))).payout();

    @Test
    void itLeavesTheGatewayWithItsFeesAndReachesTheBank() {
        assertThat(entries(PAYOUT.sent()))
                .containsExactly(
                        "PAYOUT payouts_in_transit gateway:7 1000 @0",
                        "FEE fees gateway:7 50 @0",
                        "FEE fee_tax gateway:7 7 @0");
        assertThat(entries(PAYOUT.deposited(new Payout.Deposit("cib", day(2)))))
                .containsExactly("DEPOSIT bank:cib payouts_in_transit 1000 @2");
        assertThat(List.of(PAYOUT.status(), DEPOSITED.status()))
                .containsExactly(Payout.Status.IN_TRANSIT, Payout.Status.DEPOSITED);
        assertThat(entries(new Payout("payout_2", 7, null, PAYOUT.amount(), 0, 0, SENT, null, null).sent()))
                .hasSize(1);
    }

    @Test
    void aFailureComesBackFromWhereTheMoneyIsAndNeverBeforeItGotThere() {
        Event.PayoutChanged failed = PAYOUT.reversed(new Payout.Reversal(false, "", day(3)));

        assertThat(failed.payout().status()).isEqualTo(Payout.Status.FAILED);
        assertThat(entries(failed)).containsExactly("PAYOUT gateway:7 payouts_in_transit 1000 @3");
        assertThat(entries(DEPOSITED.reversed(new Payout.Reversal(false, "", day(1)))))
                .containsExactly("PAYOUT gateway:7 bank:cib 1000 @2");
        assertThat(entries(PAYOUT.deposited(new Payout.Deposit("cib", day(-1)))))
                .containsExactly("DEPOSIT bank:cib payouts_in_transit 1000 @0");
    }

    @Test
    void aMistakeIsUndoneOnItsOwnDays() {
        Event.PayoutChanged cancelled = DEPOSITED.reversed(new Payout.Reversal(true, "", day(40)));

        assertThat(cancelled.payout().status()).isEqualTo(Payout.Status.CANCELLED);
        assertThat(entries(cancelled))
                .containsExactly(
                        "PAYOUT gateway:7 payouts_in_transit 1000 @0",
                        "FEE gateway:7 fees 50 @0",
                        "FEE gateway:7 fee_tax 7 @0",
                        "DEPOSIT payouts_in_transit bank:cib 1000 @2");
        assertThat(entries(PAYOUT.reversed(new Payout.Reversal(true, "", day(40)))))
                .hasSize(3);
    }

    @Test
    void learningItsReferenceBooksNothing() {
        assertThat(PAYOUT.identified("po_1").payout().reference()).isEqualTo("po_1");
        assertThat(entries(PAYOUT.identified("po_1"))).isEmpty();
    }

    @Test
    void itArrivesOnceAndComesBackOnce() {
        Payout.Reversal failure = new Payout.Reversal(false, "", day(3));
        Payout failed = PAYOUT.reversed(failure).payout();

        assertThatThrownBy(() -> DEPOSITED.deposited(new Payout.Deposit("other", day(4))))
                .isInstanceOf(Rejection.class);
        assertThatThrownBy(() -> failed.deposited(new Payout.Deposit("cib", day(4))))
                .hasMessage("the payout is already failed");
        assertThatThrownBy(() -> failed.reversed(failure)).isInstanceOf(Rejection.class);
    }

    @Test
    void eachPurposeOfAFeeHasItsOwnAccountAndId() {
        FeeChange tax = new FeeChange(
                FeeChange.Purpose.TAX,
                null,
                "txn",
                FeeChange.Purpose.TAX.idBeside("fee"),
                5,
                Currency.getInstance("EGP"),
                SENT);

        assertThat(List.of(tax.id(), FeeChange.Purpose.FEE.idBeside("fee"))).containsExactly("tax/fee", "fee");
        assertThat(entries(new Event.FeesBooked(7, List.of(tax, tax.withAmount(-2, tax.currency())))))
                .containsExactly("FEE fee_tax gateway:7 5 @0", "FEE gateway:7 fee_tax 2 @0");
    }

    private static Instant day(int days) {
        return SENT.plus(days, DAYS);
    }

    private static List<String> entries(Event event) {
        return new Postings()
                .of(event).stream()
                        .map(entry -> entry.kind() + " " + entry.debit() + " " + entry.credit() + " "
                                + entry.amount().minor() + " @" + DAYS.between(SENT, entry.at()))
                        .toList();
    }
}
