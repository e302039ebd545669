package dev.wasl.core.store;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PostingRules;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.schema.tables.records.CasesRecord;
import dev.wasl.core.schema.tables.records.ChargesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.EventsRecord;
import dev.wasl.core.schema.tables.records.OrdersRecord;
import dev.wasl.core.schema.tables.records.PaymentReferencesRecord;
import dev.wasl.core.schema.tables.records.PaymentsRecord;
import dev.wasl.core.schema.tables.records.PayoutsRecord;
import dev.wasl.core.schema.tables.records.RefundsRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows that some streams come to. */
final class ExpectedRows {
    final List<OrdersRecord> orders = new ArrayList<>();
    final List<PaymentsRecord> payments = new ArrayList<>();
    final List<ChargesRecord> charges = new ArrayList<>();
    final List<RefundsRecord> refunds = new ArrayList<>();
    final List<PaymentReferencesRecord> references = new ArrayList<>();
    final List<CasesRecord> cases = new ArrayList<>();
    final List<PayoutsRecord> payouts = new ArrayList<>();
    final List<EntriesRecord> entries = new ArrayList<>();
    /** Merchant and notice id. */
    final List<LockKey> causes = new ArrayList<>();

    /** One stream's events, in order. */
    void add(List<EventsRecord> rows, List<PostingRules> versions) {
        StreamKey stream = StreamKey.of(rows.get(0).getMerchant(), rows.get(0).getStream());
        Event first = StoredEvent.eventOf(rows.get(0));
        boolean isOrder = first instanceof Event.PaymentCreated || first instanceof Event.OrderOpened;
        Order order = Order.replay(stream.merchant(), stream.id(), List.of());
        Map<CaseId, Case> latestCases = new HashMap<>();
        for (int i = 0; i < rows.size(); i++) {
            StoredEvent stored = StoredEvent.of(rows.get(i));
            if (stored.sequence() != i + 1) {
                throw new IllegalStateException("event " + (i + 1) + " is missing");
            }
            PostingRules postings = versions.get(rows.get(i).getPostings() - 1);
            Order before = order;
            order = isOrder ? before.evolve(stored.event()) : before;
            entries.addAll(Projections.entries(
                    stored, isOrder ? postings.between(before, order, stored.at()) : postings.of(stored.event())));
            if (stored.event() instanceof Event.OfCase changed) {
                latestCases.put(changed.supportCase().id(), changed.supportCase());
            }
            if (stored.cause() != null) {
                causes.add(new LockKey(stream.merchant(), stored.cause()));
            }
        }
        latestCases.values().forEach(latest -> cases.add(Projections.supportCase(stream, latest)));
        if (isOrder) {
            add(order);
        } else if (first instanceof Event.PayoutChanged) {
            Projections.payout(StoredEvent.of(rows.get(rows.size() - 1))).ifPresent(payouts::add);
        }
    }

    private void add(Order order) {
        orders.add(Projections.order(order));
        for (Payment payment : order.payments()) {
            payments.add(Projections.payment(order, payment));
            payment.checkouts()
                    .forEach(checkout -> references.add(new PaymentReferencesRecord()
                            .setReference(checkout.reference())
                            .setAccountId(payment.spec().account())
                            .setMerchant(order.merchant())
                            .setPaymentId(payment.id().value())
                            .setOrderName(order.name().value())));
        }
        order.charges().forEach(charge -> charges.add(Projections.charge(order, charge)));
        order.refunds().forEach(refund -> refunds.add(Projections.refund(order, refund)));
    }
}
