package dev.wasl.server.console.payment;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.Core;
import dev.wasl.core.deliveries.Deliveries;
import dev.wasl.core.deliveries.DeliveryLog;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.ledger.Entries;
import dev.wasl.core.notices.Notices;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.schema.tables.records.DeliveriesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.store.RawNotice;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.support.EnumNames;
import dev.wasl.server.console.web.ConsoleRequest;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** All that is kept about one payment. */
public record PaymentDetails(
        StoredOrder storedOrder,
        PaymentView payment,
        Notices notices,
        List<EntriesRecord> entries,
        List<DeliveriesRecord> deliveries) {

    static PaymentDetails load(Core core, ConsoleRequest request) {
        StoredOrder storedOrder = core.orderReader().ofPayment(request.merchantId(), new PaymentId(request.id()));
        return new PaymentDetails(
                storedOrder,
                core.paymentQueries().view(storedOrder, new PaymentId(request.id())),
                noticesOf(core, request),
                new Entries(core.database()).of(storedOrder.order(), new PaymentId(request.id())),
                new DeliveryLog(core.database()).of(storedOrder.order()));
    }

    static Notices noticesOf(Core core, ConsoleRequest request) {
        return new Notices(core.database(), request.merchantId(), request.id(), EnumSet.allOf(RawNotice.Source.class));
    }

    /** In minor units: what is neither refunded, being refunded nor disputed. */
    public long refundable() {
        return order().appliedChargeOf(id())
                .map(charge -> Math.max(0, order().balanceOf(charge).available()))
                .orElse(0L);
    }

    public boolean isUnpaid() {
        return order().isUnpaid(order().payment(id()));
    }

    public boolean wentThroughGateway() {
        return order().payment(id()).spec().account() != PaymentSpec.NO_ACCOUNT;
    }

    /** The order's other payments. */
    public List<Payment> siblings() {
        return order().payments().stream()
                .filter(other -> !other.id().equals(id()))
                .toList();
    }

    public List<Case> openCases() {
        return order().cases().stream()
                .filter(supportCase -> supportCase.isOpen() && id().equals(supportCase.payment()))
                .toList();
    }

    /** Names the answer to "I paid, where is my order?". */
    public String verdict() {
        if (payment.status() == Payment.Status.PAID) {
            Map<String, Boolean> takenByEndpoint = deliveries.stream()
                    .filter(delivery -> delivery.getEventType().equals("payment.paid"))
                    .collect(Collectors.toMap(
                            DeliveriesRecord::getEndpoint,
                            delivery -> delivery.getOutcome().equals(EnumNames.of(Deliveries.Ending.DELIVERED)),
                            Boolean::logicalOr));
            return takenByEndpoint.isEmpty()
                    ? "paid"
                    : takenByEndpoint.containsValue(false) ? "paid_untold" : "paid_told";
        }
        if (payment.status() == Payment.Status.CANCELLED && !payment.charges().isEmpty()) {
            return "surplus";
        }
        if (payment.status() == Payment.Status.CANCELLED
                && order().appliedCharge().isPresent()) {
            return "paid_otherwise";
        }
        return EnumNames.of(requireNonNullElse(payment.failureReason(), payment.status()));
    }

    public PaymentId id() {
        return new PaymentId(payment.id());
    }

    public Order order() {
        return storedOrder.order();
    }
}
