package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.Rejection.Code;
import dev.wasl.spi.call.Checkouts.Customer;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderRulesTest extends InMemoryOrder {
    private static final Duration HOLD = Duration.ofMinutes(15);
    private static final Customer MONA = new Customer("Mona", "mona@example.com", null);
    private static final Customer OMAR = new Customer("Omar", "omar@example.com", null);
    private static final Customer A_PHONE = new Customer(null, null, "+201001234567");
    private static final Terms TERMS = new Terms(PRICE, null);
    private static final Terms DEARER = new Terms(egp(20_000), null);
    private static final Command EXPIRE = new OrderCommands.Expire();
    private static final Command CANCEL = new OrderCommands.Cancel();

    @Test
    void aRepeatChangesNothingNotEvenTheExpiry() {
        OrderCommands.Open first = request(TERMS, MONA);
        assertThat(take(first)).isEqualTo(first.spec().id());
        assertThat(order().name()).hasToString("A-1");
        assertThat(order().terms()).isEqualTo(TERMS);
        assertThat(order().status()).isEqualTo(Order.Status.OPEN);
        pass(Duration.ofMinutes(5));
        assertIgnored(request(TERMS, MONA));
        assertThat(take(request(TERMS, NOBODY))).isEqualTo(first.spec().id());
        assertThat(order().openings()).containsExactly(first.spec());
    }

    @Test
    void aRequestThatIsCommittedTwiceDoesNotReopen() {
        OrderCommands.Open first = request(TERMS, MONA);
        take(first);
        take(CANCEL);
        assertThat(take(first)).isEqualTo(first.spec().id());
        assertThat(order().status()).isEqualTo(Order.Status.CANCELLED);
    }

    @Test
    void anotherPriceCancelsThePaymentsAndKeepsTheLink() {
        open(MONA);
        String token = spec().token();
        PaymentId chosen = choose(1, MONA);
        take(request(DEARER, MONA));
        assertThat(emitted()).containsExactly("payment.cancelled", "order.opened");
        assertThat(reason(chosen)).isEqualTo(Payment.CancelReason.NEW_TERMS);
        assertThat(spec().token()).isEqualTo(token);
        assertThat(order().terms()).isEqualTo(DEARER);
    }

    @Test
    void anotherCustomerOrWalletGetsAnotherLink() {
        open(MONA);
        PaymentId chosen = choose(1, MONA);
        open(OMAR);
        assertThat(reason(chosen)).isEqualTo(Payment.CancelReason.NEW_TERMS);
        take(request(new Terms(PRICE, "u7"), OMAR));
        assertThat(order().openings()).map(OrderSpec::token).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void otherProvidersAnotherMethodOrMoreDetailsCancelNothing() {
        open(NOBODY);
        choose(1, NOBODY);
        for (Command next : List.of(
                request(TERMS, MONA),
                request(TERMS, MONA, List.of("acme"), null),
                request(TERMS, MONA, List.of("acme"), "card"))) {
            take(next);
            assertThat(emitted()).containsExactly("order.opened");
        }
        assertThat(Stream.of("acme", "other").map(spec()::allows)).containsExactly(true, false);
        assertThat(order().openings().get(0).allows("other")).isTrue();
    }

    @Test
    void whatThePayerTypedIsNoPartOfTheMerchantsTerms() {
        open(NOBODY);
        PaymentId typed = choose(1, OMAR);
        PaymentId retyped = choose(1, A_PHONE);
        assertThat(choose(1, OMAR)).isEqualTo(typed).isNotEqualTo(retyped);
        open(MONA);
        payment().at(2).forCustomer(MONA).create();
        assertThat(order().payments()).hasSize(3).noneMatch(Payment::cancelled);
        assertThat(order().payments())
                .map(each -> order().chosenUnder(each.id()).isPresent())
                .containsExactly(true, true, false);
    }

    @Test
    void aPayerCanStartThirtyPaymentsForEachOpening() {
        open(NOBODY);
        PaymentId first = choose(1, NOBODY);
        IntStream.rangeClosed(2, 30).forEach(account -> choose(account, NOBODY));
        assertRejected(Code.INVALID_STATE, "at most 30", () -> choose(31, NOBODY));
        assertThat(choose(1, NOBODY)).isEqualTo(first);
        open(MONA);
        choose(31, MONA);
        assertThat(emitted()).containsExactly("payment.created");
    }

    @Test
    void anOrderHasAtMostTwoHundredOpeningsAndPayments() {
        for (int i = 1; i <= 200; i++) {
            take(request(TERMS, NOBODY, List.of("acme" + i), null));
            payment().at(i).create();
        }
        assertRejected(Code.INVALID_STATE, "opened at most 200", () -> open(NOBODY));
        assertRejected(Code.INVALID_STATE, "at most 200 payments", () -> choose(201, NOBODY));
    }

    @Test
    void aChoiceThatIsCommittedTwiceIsOnePayment() {
        open(NOBODY);
        OrderCommands.Choose choice = new OrderCommands.Choose(spec(), payment().command());
        take(choice);
        take(CANCEL);
        assertThat(take(choice)).isEqualTo(choice.payment().spec().id().value());
        assertThat(emitted()).isEmpty();
    }

    @Test
    void aPayerCannotPayAnOrderThatChangedIsOverdueOrClosed() {
        open(NOBODY);
        Command stale = new OrderCommands.Choose(spec(), payment().command());
        take(request(DEARER, NOBODY));
        assertRejected(Code.INVALID_STATE, "closed or changed", () -> take(stale));
        pass(HOLD);
        assertRejected(Code.INVALID_STATE, "closed or changed", () -> choose(1, NOBODY));
        take(EXPIRE);
        assertRejected(Code.INVALID_STATE, "closed or changed", () -> choose(1, NOBODY));
        open(NOBODY);
        take(CANCEL);
        assertRejected(Code.INVALID_STATE, "closed or changed", () -> choose(1, NOBODY));
    }

    @Test
    void itExpiresOnTimeAndOnceAndLaterMoneyIsSurplus() {
        open(NOBODY);
        PaymentId underWay = choose(1, NOBODY);
        PaymentId lapsed = choose(2, NOBODY);
        hear(underWay, new Fact.Pending("c"));
        take(new PaymentCommands.Expire(lapsed));
        assertThat(order().expiryOf(order().payment(underWay))).isEqualTo(NOW.plus(HOLD));
        pass(HOLD.minusMillis(1));
        assertIgnored(EXPIRE);
        pass(Duration.ofMillis(1));
        assertIgnored(new PaymentCommands.Expire(underWay));
        take(EXPIRE);
        assertThat(emitted()).containsExactly("payment.cancelled", "payment.cancelled", "order.expired");
        assertThat(reason(underWay)).isEqualTo(Payment.CancelReason.ORDER_EXPIRED);
        assertIgnored(EXPIRE);
        assertIgnored(CANCEL);
        charge(underWay, "c", PRICE.minor());
        charge(lapsed, "d", PRICE.minor());
        assertThat(order().status()).isEqualTo(Order.Status.EXPIRED);
        assertLedger("gateway:1=10000, gateway:2=10000, held=-20000");
    }

    @Test
    void moneyPaidInTimeCountsUntilTheExpiryIsRecorded() {
        open(NOBODY);
        PaymentId chosen = choose(1, NOBODY);
        pass(HOLD.plusSeconds(2));
        hear(chosen, new Fact.Charged("c", PRICE, NOW.plus(HOLD).minusSeconds(1), null, null));
        assertIgnored(EXPIRE);
        assertThat(order().status()).isEqualTo(Order.Status.PAID);
        assertThat(order().acceptsPayers(NOW)).isFalse();
        assertRejected(Code.ORDER_PAID, "paid", () -> take(CANCEL));
        assertRejected(Code.ORDER_PAID, "paid", () -> open(NOBODY));
        assertRejected(Code.ORDER_PAID, "paid", () -> choose(1, NOBODY));
    }

    @Test
    void moneyPaidTooLateExpiresTheOrderItself() {
        open(NOBODY);
        PaymentId chosen = choose(1, NOBODY);
        pass(HOLD);
        hear(chosen, new Fact.Charged("c", PRICE, now(), null, null));
        assertThat(emitted()).containsExactly("payment.cancelled", "order.expired", "payment.surplus");
    }

    @Test
    void aGatewaysFastClockExpiresNothing() {
        open(NOBODY);
        hear(choose(1, NOBODY), new Fact.Charged("c", PRICE, NOW.plus(Duration.ofHours(2)), null, null));
        assertThat(emitted()).containsExactly("payment.paid");
    }

    @Test
    void nothingIsConfirmedOrRetriedOnceItIsOverdue() {
        open(NOBODY);
        PaymentId queued = choose(1, NOBODY);
        PaymentId late = choose(2, NOBODY);
        PaymentId declined = choose(3, NOBODY);
        OperationId confirmation = approve(queued);
        hear(declined, new Fact.FinalDecline("d"));
        pass(HOLD);
        assertIgnored(late, new Fact.Approved("b", PRICE));
        assertIgnored(new PaymentCommands.RetryCheckout(declined, "again"));
        take(new OperationCommands.GrantPermit(confirmation, "first", Duration.ZERO));
        assertThat(state(confirmation).status()).isEqualTo(OperationState.Status.FAILED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itClosesOverAnUnansweredConfirmationWhoseMoneyIsThenSurplus(boolean expires) {
        open(NOBODY);
        PaymentId chosen = choose(1, NOBODY);
        OperationId confirmation = approve(chosen);
        send(confirmation, new Outcome.Unknown<>("no answer"));
        assertRejected(Code.INVALID_STATE, "may be taking", () -> take(request(DEARER, NOBODY)));
        pass(HOLD);
        take(expires ? EXPIRE : CANCEL);
        assertThat(emitted()).containsExactly("payment.cancelled", expires ? "order.expired" : "order.cancelled");
        assertThat(order().operation(confirmation).isWanted(order(), now())).isFalse();
        take(request(DEARER, NOBODY));
        charge(chosen, "c", PRICE.minor());
        assertThat(emitted()).containsExactly("payment.surplus", "confirmation.updated");
        assertThat(order().status()).isEqualTo(Order.Status.OPEN);
    }

    @Test
    void heldMoneyCannotBeAcceptedOnceItIsClosed() {
        open(NOBODY);
        charge(choose(1, NOBODY), "c", 9_000);
        take(CANCEL);
        assertRejected(Code.INVALID_STATE, "only be refunded", () -> resolve(Case.Action.ACCEPT));
    }

    @Test
    void theMerchantReopensItWithTheSameLinkAndANewExpiry() {
        open(MONA);
        String token = spec().token();
        PaymentId old = choose(1, MONA);
        pass(HOLD);
        take(EXPIRE);
        open(MONA);
        assertThat(spec()).extracting(OrderSpec::token, OrderSpec::expiresAt).containsExactly(token, now().plus(HOLD));
        assertIgnored(EXPIRE);
        PaymentId fresh = choose(1, MONA);
        charge(old, "c", PRICE.minor());
        assertThat(emitted()).containsExactly("payment.surplus");
        charge(fresh, "d", PRICE.minor());
        assertThat(emitted()).containsExactly("payment.paid");
    }

    @Test
    void aRequestJustAfterItsTimeIsNotFollowedByAnExpiry() {
        open(NOBODY);
        PaymentId old = choose(1, NOBODY);
        pass(HOLD);
        open(NOBODY);
        assertThat(emitted()).containsExactly("payment.cancelled", "order.opened");
        assertThat(reason(old)).isEqualTo(Payment.CancelReason.ORDER_EXPIRED);
        choose(1, NOBODY);
        pass(HOLD);
        payment().create();
        assertThat(emitted()).containsExactly("payment.cancelled", "payment.created");
        assertIgnored(EXPIRE);
    }

    @Test
    void theMerchantsPaymentJoinsAnOpenOrderAndSetsItsTerms() {
        open(NOBODY);
        PaymentId own = payment().of(DEARER.amount()).create();
        assertThat(spec().terms()).isEqualTo(DEARER);
        pass(HOLD);
        take(EXPIRE);
        assertThat(status(own)).isEqualTo(Payment.Status.CANCELLED);
    }

    @Test
    void theMerchantsPaymentReopensAClosedOrderWithoutAPage() {
        open(NOBODY);
        take(CANCEL);
        PaymentId own = payment().create();
        assertThat(order().status()).isEqualTo(Order.Status.OPEN);
        assertThat(order().spec()).isEmpty();
        assertThat(order().acceptsPayers(now())).isFalse();
        assertThat(order().expiryOf(order().payment(own))).isEqualTo(NOW.plusSeconds(3600));
    }

    @Test
    void anOrderOfPaymentsAloneNeverExpiresButCanBeCancelled() {
        payment().create();
        PaymentId latest = payment().of(DEARER.amount()).create();
        pass(Duration.ofDays(365));
        assertIgnored(EXPIRE);
        assertThat(order().terms()).isEqualTo(DEARER);
        take(CANCEL);
        assertThat(emitted()).containsExactly("payment.cancelled", "order.cancelled");
        assertThat(reason(latest)).isEqualTo(Payment.CancelReason.MERCHANT);
        assertIgnored(CANCEL);
    }

    @Test
    void anOrderThatIsMarkedPaidClosesItsCheckoutsAndTheirMoneyIsSurplus() {
        open(MONA);
        PaymentId card = new PaymentId(take(payment().forCustomer(MONA).command()));
        Instant yesterday = now().minus(Duration.ofDays(1));
        OrderCommands.MarkPaid cash = markPaid(TERMS, yesterday);

        assertThat(take(cash)).isEqualTo(cash.payment().id().value());
        assertThat(emitted())
                .containsExactly("payment.created", "payment.outside", "payment.paid", "payment.cancelled");
        assertThat(reason(card)).isEqualTo(Payment.CancelReason.ORDER_PAID);
        assertThat(order().appliedCharge().orElseThrow().method()).isEqualTo("cash");
        assertThat(postings).extracting(Posting::at).containsExactly(yesterday);
        assertIgnored(cash);
        assertRejected(Code.ORDER_PAID, "was paid by", () -> take(markPaid(TERMS, now())));

        charge(card, "late", PRICE.minor());
        assertThat(balances()).hasToString("{gateway:1=10000, held=-10000, outside=10000, sales=-10000}");
    }

    @Test
    void moneyFromOutsideTopsUpAndGoesBackWithNoGateway() {
        Terms topUp = new Terms(PRICE, "u7");
        take(request(topUp, MONA));
        PaymentId cash = new PaymentId(take(markPaid(topUp, now())));

        OperationId refund = requestRefund(cash, 4_000L);

        assertThat(order().refund(refund).orElseThrow().succeeded()).isTrue();
        assertThat(balances()).hasToString("{outside=6000, wallet:u7=-6000}");
        assertThatThrownBy(() -> take(new DisputeRules.Enter(cash, "CB-1", 100, Fact.DisputeStatus.OPEN)))
                .isInstanceOf(Rejection.class);
    }

    @Test
    void anOverdueOrderCanBeMarkedPaidButOnlyOnItsPresentTerms() {
        open(MONA);
        PaymentId card = new PaymentId(take(payment().forCustomer(MONA).command()));
        pass(HOLD);

        assertRejected(Code.INVALID_STATE, "now asks for 100.00 EGP", () -> take(markPaid(DEARER, now())));
        take(markPaid(TERMS, now()));

        assertThat(order().status()).isEqualTo(Order.Status.PAID);
        assertThat(reason(card)).isEqualTo(Payment.CancelReason.ORDER_EXPIRED);
        assertThat(emitted()).doesNotContain("order.expired");
    }

    private OrderCommands.MarkPaid markPaid(Terms terms, Instant paidAt) {
        return new OrderCommands.MarkPaid(
                payment()
                        .at(PaymentSpec.OUTSIDE)
                        .of(terms.amount())
                        .toppingUp(terms.wallet())
                        .by("cash")
                        .command()
                        .spec(),
                paidAt,
                "receipt 7");
    }

    private void open(Customer customer) {
        take(request(TERMS, customer));
    }

    private OrderCommands.Open request(Terms terms, Customer customer) {
        return request(terms, customer, List.of(), null);
    }

    private OrderCommands.Open request(Terms terms, Customer customer, List<String> providers, String method) {
        OrderSpec spec = new OrderSpec(
                newId("opn"),
                new OrderName("A-1"),
                terms,
                providers,
                method,
                null,
                false,
                newId("token"),
                now(),
                now().plus(HOLD));
        orderCustomers.put(spec.id(), customer);
        return new OrderCommands.Open(spec, customer);
    }

    private PaymentId choose(int account, Customer customer) {
        return new PaymentId(take(new OrderCommands.Choose(
                spec(),
                payment()
                        .at(account)
                        .of(spec().terms().amount())
                        .forCustomer(customer)
                        .command())));
    }

    private OperationId approve(PaymentId payment) {
        hear(payment, new Fact.Approved("a", PRICE));
        return order().confirmationsOf(payment).get(0).id();
    }

    private OrderSpec spec() {
        return order().spec().orElseThrow();
    }

    private Payment.CancelReason reason(PaymentId payment) {
        return order().payment(payment).cancelReason();
    }
}
