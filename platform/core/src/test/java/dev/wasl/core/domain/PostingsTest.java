package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.DisputeStatus;
import dev.wasl.spi.notice.Fact.RefundStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The entries that events make, and the days that they belong to. */
class PostingsTest extends InMemoryOrder {
    private static final Instant YESTERDAY = NOW.minus(Duration.ofDays(1));

    @Test
    void aChargeIsBookedAtTheGatewaysTime() {
        PaymentId payment = payment().at(7).create();
        hear(payment, new Fact.Charged("c", PRICE, YESTERDAY, null, null));

        assertThat(postings)
                .containsExactly(new Posting(
                        Posting.Kind.CHARGE,
                        "gateway:7",
                        "sales",
                        PRICE,
                        YESTERDAY,
                        new Posting.Source(7, new ChargeKey(payment, "c"), null)));
        assertThat(postings.get(0).wallet()).isEmpty();
    }

    @Test
    void aCorrectionIsBookedWhenItIsMade() {
        hear(payment().create(), new Fact.Charged("c", egp(9_000), YESTERDAY, null, null));
        resolve(Action.ACCEPT);

        assertThat(postings)
                .extracting(Posting::debit, Posting::credit, Posting::at)
                .containsExactly(tuple("gateway:1", "held", YESTERDAY), tuple("held", "sales", NOW));
    }

    @Test
    void aRefundIsReservedThenPaidAtTheGatewaysTimeAndReversedWhenItFails() {
        PaymentId payment = paid();
        OperationId id = requestRefund(payment, 3_000L);
        pass(Duration.ofHours(2));
        hear(payment, new Fact.Refunded("g", "c", egp(3_000), RefundStatus.SUCCEEDED, id.value(), NOW.plusSeconds(60)));
        hear(payment, refunded("g", 3_000, RefundStatus.FAILED));

        assertThat(postings)
                .filteredOn(posting -> posting.kind() == Posting.Kind.REFUND)
                .extracting(Posting::debit, Posting::credit, Posting::amount, Posting::at)
                .containsExactly(
                        tuple("sales", "refunds_in_flight", egp(3_000), NOW),
                        tuple("refunds_in_flight", "gateway:1", egp(3_000), NOW.plusSeconds(60)),
                        tuple("gateway:1", "sales", egp(3_000), now()));
    }

    @Test
    void whatTheGatewayTakesBackEmptiesTheTopUpAndTheRestIsALoss() {
        PaymentId payment = payment().toppingUp("u7").create();
        charge(payment, "c", 10_000);
        hear(payment, total("c", 3_000), disputed("c", 5_000, DisputeStatus.OPEN));
        assertThat(postings)
                .extracting(posting -> posting.wallet().orElseThrow())
                .containsExactly("u7", "u7", "u7");
        assertLedger("gateway:1=2000, wallet:u7=-2000");

        hear(payment, new Fact.Disputed("second", "c", egp(6_000), DisputeStatus.LOST, null));
        assertLedger("disputes=4000, gateway:1=-4000");
    }

    @Test
    void aFeeGrowsAndShrinksOutsideAnyOrder() {
        ChargeKey charge = new ChargeKey(paid(), "c");
        Event fees = new Event.FeesBooked(
                7,
                List.of(
                        new FeeChange(
                                FeeChange.Purpose.FEE,
                                charge.payment(),
                                charge.id(),
                                "f",
                                250,
                                PRICE.currency(),
                                YESTERDAY),
                        new FeeChange(
                                FeeChange.Purpose.FEE,
                                charge.payment(),
                                charge.id(),
                                "f",
                                -50,
                                PRICE.currency(),
                                NOW)));
        Posting.Source source = new Posting.Source(7, charge, "f");

        assertThat(new Postings().of(fees))
                .containsExactly(
                        new Posting(Posting.Kind.FEE, "fees", "gateway:7", egp(250), YESTERDAY, source),
                        new Posting(Posting.Kind.FEE, "gateway:7", "fees", egp(50), NOW, source));
        assertThat(new Postings().of(events.get(0))).isEmpty();
        assertThatThrownBy(() -> order().evolve(fees)).hasMessage("fees and payouts belong to no order");
    }

    @Test
    void everyEventNamesItsPaymentAndItsType() {
        PaymentId payment = paid();
        hear(payment, total("c", 3_000), disputed("c", 1_000, DisputeStatus.OPEN), new Fact.NothingCharged());

        assertThat(events).extracting(Event::payment).containsOnly(payment);
        assertThat(events)
                .allSatisfy(event ->
                        assertThat(EventType.named(event.type().code())).contains(event.type()));
        assertThat(events.stream().map(Event::type).filter(type -> !type.published()))
                .containsExactly(EventType.CHARGE_REFUND_TOTAL);
        assertThat(Order.replay("shop", order().id(), events))
                .usingRecursiveComparison()
                .isEqualTo(order());
    }
}
