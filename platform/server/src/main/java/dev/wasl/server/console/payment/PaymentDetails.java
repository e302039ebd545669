package dev.wasl.server.console.payment;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.cases.CaseView;
import dev.wasl.core.cases.Cases;
import dev.wasl.core.deliveries.DeliveryLog;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.domain.Terms;
import dev.wasl.core.gateways.CallLog;
import dev.wasl.core.ledger.Entries;
import dev.wasl.core.ledger.Wallets;
import dev.wasl.core.notices.Notices;
import dev.wasl.core.notices.PaymentNotices;
import dev.wasl.core.payments.HoldView;
import dev.wasl.core.payments.PaymentProceeds;
import dev.wasl.core.payments.PaymentQueries;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.support.EnumNames;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * All that is kept about one payment.
 *
 * @param toppedUpBalance what the wallet that it topped up holds now
 */
public record PaymentDetails(
        StoredOrder storedOrder,
        PaymentView payment,
        Notices notices,
        List<Entries.Entry> entries,
        List<DeliveryLog.Attempt> deliveries,
        PaymentProceeds.Proceeds proceeds,
        List<CallLog.Call> calls,
        List<CaseView> openCases,
        OptionalLong toppedUpBalance) {
    /** Those that read otherwise when no payer is there. */
    private static final Set<String> CARD_VERDICTS =
            Set.of("pending", "declined", "gateway_refused", "gateway_unavailable");

    public record Loader(
            OrderReader orders,
            PaymentQueries payments,
            PaymentNotices notices,
            Entries entries,
            DeliveryLog deliveries,
            PaymentProceeds proceeds,
            CallLog calls,
            Cases cases,
            Wallets wallets) {
        PaymentDetails load(String merchant, PaymentId id) {
            StoredOrder stored = orders.ofPayment(merchant, id);
            PaymentView payment = payments.view(stored, id);
            return new PaymentDetails(
                    stored,
                    payment,
                    notices.all(merchant, id),
                    entries.of(stored.order(), id),
                    deliveries.of(stored.order()),
                    proceeds.of(merchant, payment),
                    calls.latest(merchant, id),
                    cases.openOf(merchant, id),
                    balanceOf(merchant, stored.order().payment(id).spec().terms()));
        }

        private OptionalLong balanceOf(String merchant, Terms terms) {
            return terms.wallet() == null
                    ? OptionalLong.empty()
                    : OptionalLong.of(wallets.balances(merchant, terms.wallet())
                            .balances()
                            .getOrDefault(terms.amount().currency().getCurrencyCode(), 0L));
        }
    }

    /** In minor units: what is neither refunded, being refunded nor disputed, and of a top-up, what is unspent. */
    public long refundable() {
        return Math.max(0, Math.min(unrefunded(), toppedUpBalance.orElse(Long.MAX_VALUE)));
    }

    public boolean isPartlySpent() {
        return refundable() < unrefunded();
    }

    private long unrefunded() {
        return order().appliedChargeOf(id())
                .map(charge -> order().balanceOf(charge).available())
                .orElse(0L);
    }

    public boolean mayCancel() {
        return order().isUnpaid(order().payment(id())) || mayCapture();
    }

    public boolean mayCapture() {
        return order().activeHoldOf(id())
                .filter(hold -> !order().holds().isBusy(hold))
                .isPresent();
    }

    public List<Refund> queuedRefunds() {
        return order().refunds().stream()
                .filter(refund -> refund.payment().equals(id()) && refund.status() == OperationState.Status.QUEUED)
                .toList();
    }

    public Optional<CallLog.Call> lastFailureOf(Refund refund) {
        return latest(CallLog.Kind.OPERATION, refund.state().requestedAt());
    }

    public Optional<CallLog.Call> inquirySince(long epochMillis) {
        return latest(CallLog.Kind.INQUIRY, Instant.ofEpochMilli(epochMillis));
    }

    private Optional<CallLog.Call> latest(CallLog.Kind kind, Instant since) {
        return calls.stream()
                .filter(call ->
                        call.kind().equals(EnumNames.of(kind)) && !call.at().isBefore(since))
                .findFirst();
    }

    public boolean wentThroughGateway() {
        return order().payment(id()).spec().hasGateway();
    }

    /** The order's other payments. */
    public List<Payment> siblings() {
        return order().payments().stream()
                .filter(other -> !other.id().equals(id()))
                .toList();
    }

    /** The key of the message that answers a customer who asks "I paid, where is my order?". */
    public String verdict() {
        if (payment.status() == Payment.Status.PAID) {
            Map<String, Boolean> deliveredByEndpoint = deliveries.stream()
                    .filter(delivery -> delivery.eventType().equals("payment.paid"))
                    .collect(Collectors.toMap(
                            DeliveryLog.Attempt::endpoint, DeliveryLog.Attempt::isDelivered, Boolean::logicalOr));
            return deliveredByEndpoint.isEmpty()
                    ? "paid"
                    : deliveredByEndpoint.containsValue(false) ? "paid_untold" : "paid_told";
        }
        if (payment.status() == Payment.Status.CANCELLED && !payment.charges().isEmpty()) {
            return "cancelled_with_money";
        }
        if (payment.charges().isEmpty() && !payment.holds().isEmpty()) {
            return "hold."
                    + EnumNames.of(payment.holds().stream()
                            .map(HoldView::status)
                            .min(Comparator.naturalOrder())
                            .orElseThrow());
        }
        if (payment.status() == Payment.Status.CANCELLED
                && order().appliedCharge().isPresent()) {
            return "paid_otherwise";
        }
        String state = EnumNames.of(requireNonNullElse(payment.failureReason(), payment.status()));
        boolean onSavedCard = order().cardChargeOf(id()).isPresent() && payment.action() == null;
        return onSavedCard && CARD_VERDICTS.contains(state) ? "card." + state : state;
    }

    public PaymentId id() {
        return new PaymentId(payment.id());
    }

    public Order order() {
        return storedOrder.order();
    }
}
