package dev.wasl.spi.simulator;

import static dev.wasl.spi.simulator.Transaction.Status.FAILED;
import static dev.wasl.spi.simulator.Transaction.Status.PENDING;
import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Money;
import dev.wasl.spi.call.Confirmations;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TillTest {
    private static final long SALE = 1;

    private final Till till = new Till(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC), SALE, "/", (sale, cause) -> {});

    @Test
    void anApprovalTakesNothingUntilItIsConfirmedAndThenOnlyOnce() {
        approve();
        assertThat(sale().held()).isZero();
        assertThat(till.attempt(SALE, SUCCEEDED)).isEmpty();

        assertThat(till.confirm(SALE, "c1")).map(Transaction::requestId).contains("c1");
        assertThat(till.confirm(SALE, "c2")).isEmpty();
        assertThat(sale().status()).isEqualTo(Sale.Status.PAID);
        assertThat(sale().held()).isEqualTo(100);
    }

    @Test
    void aTillWithACapacityForgetsItsOldestSale() {
        till.keepAtMost(2);
        for (String reference : List.of("a", "b", "c")) {
            till.open(reference, Money.of(100, "EGP"), Instant.MAX, null, Map.of());
        }

        assertThat(till.sales()).map(Sale::reference).containsExactly("b", "c");
        assertThat(till.find("a")).isEmpty();
    }

    @Test
    void aLostApprovalCanBeGivenAgain() {
        approve();
        till.nextConfirmation(SALE, Confirmations.Status.APPROVAL_LOST);
        till.confirm(SALE, "c1");
        assertThat(sale().approval()).isEmpty();

        till.attempt(SALE, SUCCEEDED);
        assertThat(till.confirm(SALE, "c2")).map(Transaction::status).contains(SUCCEEDED);
    }

    @Test
    void aPendingConfirmationThatFailsEndsTheSale() {
        approve();
        till.nextConfirmation(SALE, Confirmations.Status.PENDING);
        till.settle(till.confirm(SALE, null).orElseThrow(), FAILED);

        assertThat(sale().finalDecline()).isPresent();
        assertThat(sale().status()).isEqualTo(Sale.Status.CANCELLED);
    }

    @Test
    void anApprovalLapsesWithItsSale() {
        approve();
        till.close(SALE, Sale.Status.EXPIRED);

        assertThat(till.confirm(SALE, null)).isEmpty();
        assertThat(sale().finalDecline()).isEmpty();
    }

    @Test
    void aSingleAttemptThatFailsIsFinal() {
        open(Sale.Rule.SINGLE_ATTEMPT);
        Transaction declined = till.attempt(SALE, FAILED).orElseThrow();

        assertThat(sale().finalDecline()).contains(declined);
        assertThat(till.attempt(SALE, SUCCEEDED)).isEmpty();
    }

    @Test
    void anAuthorizationIsPaidOnlyOnceItIsCaptured() {
        open();
        till.attempt(SALE, FAILED);
        Transaction hold = till.authorize(SALE).orElseThrow();
        assertThat(sale().charge()).isEmpty();

        till.settle(hold, SUCCEEDED);
        assertThat(sale().status()).isEqualTo(Sale.Status.PAID);
    }

    @Test
    void aPendingRefundReservesItsAmountUntilItFails() {
        open();
        till.attempt(SALE, SUCCEEDED);
        till.nextRefund(SALE, PENDING);
        Transaction refund = till.refund(SALE, 60, "r1").orElseThrow();
        assertThat(sale().refunded().minor()).isZero();
        assertThat(till.refund(SALE, 60, "r2")).isEmpty();

        till.settle(refund, FAILED);
        assertThat(till.refund(SALE, 100, "r3")).map(Transaction::status).contains(SUCCEEDED);
    }

    @Test
    void aHoldIsCapturedOnceAndForNoMoreThanItHolds() {
        open(Sale.Rule.HOLD);
        till.attempt(SALE, SUCCEEDED);
        assertThat(sale().held()).isZero();
        assertThat(till.close(SALE, Sale.Status.EXPIRED)).isEmpty();
        assertThat(till.capture(SALE, 101, "c1")).isEmpty();
        assertThat(till.capture(SALE, 60, "c2")).isPresent();
        assertThat(till.capture(SALE, 40, "c3")).isEmpty();
        assertThat(till.release(SALE)).isEmpty();
        assertThat(sale().held()).isEqualTo(60);
    }

    @Test
    void aReleasedHoldEndsItsSale() {
        open(Sale.Rule.HOLD, Sale.Rule.NEEDS_CONFIRMATION);
        till.attempt(SALE, SUCCEEDED);
        till.confirm(SALE, "c1");
        assertThat(till.release(SALE)).isPresent();
        assertThat(till.capture(SALE, 100, "c2")).isEmpty();
        assertThat(sale().status()).isEqualTo(Sale.Status.CANCELLED);
    }

    @Test
    void theRestOfAHoldCanStayUntilItIsReleased() {
        open(Sale.Rule.HOLD, Sale.Rule.KEEPS_REST);
        till.attempt(SALE, SUCCEEDED);
        till.capture(SALE, 60, null);
        assertThat(till.release(SALE)).map(rest -> rest.amount().minor()).contains(40L);
        assertThat(sale().hold()).isEmpty();
        assertThat(sale().finalDecline()).isEmpty();
        assertThat(sale().held()).isEqualTo(60);
    }

    private void approve() {
        open(Sale.Rule.NEEDS_CONFIRMATION);
        till.attempt(SALE, SUCCEEDED);
    }

    private void open(Sale.Rule... rules) {
        till.open("W1", Money.of(100, "EGP"), Instant.MAX, null, Map.of(), Set.of(rules));
    }

    private Sale sale() {
        return till.find(SALE).orElseThrow();
    }
}
