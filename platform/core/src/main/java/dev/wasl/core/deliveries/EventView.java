package dev.wasl.core.deliveries;

import dev.wasl.core.cases.CaseView;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.payments.OrderView;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.payments.RefundView;
import dev.wasl.core.store.StoredEvent;
import dev.wasl.core.store.StoredOrder;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;

/** {@code data} is the order, payment, refund or case as the event left it. It is folded afresh, and so is never stored twice. */
public record EventView(
        @Schema(description = "Also sent as `webhook-id`.") String id,
        String type,

        @Schema(description = "The id of the merchant whose event it is.")
        String merchant,

        Instant timestamp,

        @Schema(description = "Orders the events of one order. It has gaps.")
        int sequence,

        Object data) {
    public static EventView of(StoredOrder storedOrder, int sequence, PublicUrls urls) {
        StoredEvent recorded = storedOrder.history().at(sequence);
        Object data;
        if (recorded.event() instanceof Event.OfAccount || recorded.event() instanceof Event.OfWallets) {
            throw new IllegalArgumentException(recorded.type().code() + " is not announced");
        } else if (recorded.event() instanceof Event.OfOrder) {
            data = OrderView.of(storedOrder, storedOrder.history().orderAt(sequence), urls);
        } else if (recorded.event() instanceof Event.OfCase changed) {
            data = CaseView.of(recorded.stream().merchant(), changed.supportCase(), null);
        } else if (recorded.event() instanceof Event.OfRefund changed) {
            data = RefundView.of(storedOrder.order().name(), changed.refund());
        } else if (recorded.event() instanceof Event.OfPayment changed) {
            PaymentId payment = changed.payment();
            Order order = sequence == storedOrder.order().sequence()
                    ? storedOrder.order()
                    : storedOrder.history().orderAt(sequence);
            data = PaymentView.of(order, payment, storedOrder.detailsOf(payment), urls);
        } else {
            throw new AssertionError(recorded.type());
        }
        return new EventView(
                recorded.id(), recorded.type().code(), recorded.stream().merchant(), recorded.at(), sequence, data);
    }
}
