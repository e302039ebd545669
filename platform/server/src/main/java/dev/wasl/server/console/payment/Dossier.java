package dev.wasl.server.console.payment;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.Core;
import dev.wasl.core.cases.Case;
import dev.wasl.core.event.Deliveries;
import dev.wasl.core.event.DeliveryLog;
import dev.wasl.core.history.Story;
import dev.wasl.core.ledger.Entries;
import dev.wasl.core.notice.Notices;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.core.schema.tables.records.DeliveriesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.text.Names;
import dev.wasl.core.view.PaymentView;
import dev.wasl.core.write.Evidence;
import dev.wasl.server.console.desk.Visit;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** All that is kept about one payment. */
public record Dossier(
        Story story,
        PaymentView payment,
        Notices notices,
        List<EntriesRecord> entries,
        List<DeliveriesRecord> deliveries) {

    static Dossier load(Core core, Visit visit) {
        Story story = core.stories().ofPayment(visit.merchantId(), visit.id());
        return new Dossier(
                story,
                core.paymentQueries().view(story, visit.id()),
                noticesOf(core, visit),
                new Entries(core.database()).of(story.order(), visit.id()),
                new DeliveryLog(core.database()).of(story.order()));
    }

    static Notices noticesOf(Core core, Visit visit) {
        return new Notices(core.database(), visit.merchantId(), visit.id(), EnumSet.allOf(Evidence.Source.class));
    }

    /** In minor units: what is neither refunded, being refunded nor disputed. */
    public long refundable() {
        return order().appliedChargeOf(payment.id())
                .map(charge -> Math.max(0, order().standing(charge).available()))
                .orElse(0L);
    }

    public boolean isUnpaid() {
        return order().isUnpaid(order().payment(payment.id()));
    }

    public boolean wentThroughGateway() {
        return order().payment(payment.id()).intent().account() != Intent.NO_ACCOUNT;
    }

    /** The order's other payments. */
    public List<Payment> siblings() {
        return order().payments().stream()
                .filter(other -> !other.id().equals(payment.id()))
                .toList();
    }

    public List<Case> openCases() {
        return order().cases().stream()
                .filter(matter -> matter.awaitsPerson() && payment.id().equals(matter.payment()))
                .toList();
    }

    /** Names the answer to "I paid, where is my order?". */
    public String verdict() {
        if (payment.status() == Payment.Status.PAID) {
            Map<String, Boolean> takenByEndpoint = deliveries.stream()
                    .filter(delivery -> delivery.getEventType().equals("payment.paid"))
                    .collect(Collectors.toMap(
                            DeliveriesRecord::getEndpoint,
                            delivery -> delivery.getOutcome().equals(Names.of(Deliveries.Ending.DELIVERED)),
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
        return Names.of(requireNonNullElse(payment.failureReason(), payment.status()));
    }

    public Order order() {
        return story.order();
    }
}
