package dev.wasl.core.verify;

import dev.wasl.core.history.Projections;
import dev.wasl.core.history.Recorded;
import dev.wasl.core.history.StreamKey;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.core.schema.tables.records.CasesRecord;
import dev.wasl.core.schema.tables.records.ChargesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.EventsRecord;
import dev.wasl.core.schema.tables.records.OrdersRecord;
import dev.wasl.core.schema.tables.records.PaymentReferencesRecord;
import dev.wasl.core.schema.tables.records.PaymentsRecord;
import dev.wasl.core.schema.tables.records.RefundsRecord;
import java.util.ArrayList;
import java.util.List;

/** The rows that some streams come to. */
final class Expected {
    final List<OrdersRecord> orders = new ArrayList<>();
    final List<PaymentsRecord> payments = new ArrayList<>();
    final List<ChargesRecord> charges = new ArrayList<>();
    final List<RefundsRecord> refunds = new ArrayList<>();
    final List<PaymentReferencesRecord> references = new ArrayList<>();
    final List<CasesRecord> cases = new ArrayList<>();
    final List<EntriesRecord> entries = new ArrayList<>();
    /** Merchant and notice id. */
    final List<List<String>> causes = new ArrayList<>();

    void add(List<EventsRecord> rows) {
        StreamKey stream = new StreamKey(rows.get(0).getMerchant(), rows.get(0).getStream());
        Order order = Order.replay(stream.merchant(), stream.id(), List.of());
        for (EventsRecord row : rows) {
            Recorded recorded = Recorded.of(row);
            Order before = order;
            order = before.evolve(recorded.event());
            if (order.sequence() != recorded.sequence()) {
                throw new IllegalStateException("event " + order.sequence() + " is missing");
            }
            entries.addAll(Projections.entries(before, order, recorded));
            if (recorded.cause() != null) {
                causes.add(List.of(stream.merchant(), recorded.cause()));
            }
        }
        order.cases().forEach(matter -> cases.add(Projections.matter(stream, matter)));
        if (!order.payments().isEmpty()) {
            add(order);
        }
    }

    private void add(Order order) {
        orders.add(Projections.order(order));
        for (Payment payment : order.payments()) {
            payments.add(Projections.payment(order, payment));
            payment.checkouts()
                    .forEach(checkout -> references.add(new PaymentReferencesRecord(
                            checkout.reference(),
                            payment.intent().account(),
                            order.merchant(),
                            payment.id(),
                            order.name())));
        }
        order.charges().forEach(charge -> charges.add(Projections.charge(order, charge)));
        order.refunds().forEach(refund -> refunds.add(Projections.refund(order, refund)));
    }
}
