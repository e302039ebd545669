package dev.wasl.core.view;

import dev.wasl.core.history.Recorded;
import dev.wasl.core.history.Story;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Order;
import java.time.Instant;

/** {@code data} is the payment, refund or case as the event left it. It is folded afresh, and so is never stored twice. */
public record EventView(String id, String type, Instant timestamp, int sequence, Object data) {
    public static EventView of(Story story, int sequence, PublicUrls urls) {
        Recorded recorded = story.history().at(sequence);
        Object data;
        if (recorded.event() instanceof Event.OfCase changed) {
            data = CaseView.of(changed.matter(), null);
        } else if (recorded.event() instanceof Event.OfRefund changed) {
            data = RefundView.of(story.order().name(), changed.refund());
        } else {
            String payment = ((Event.OfPayment) recorded.event()).payment();
            Order order = sequence == story.order().sequence()
                    ? story.order()
                    : story.history().orderAt(sequence);
            data = PaymentView.of(order, payment, story.detailsOf(payment), urls);
        }
        return new EventView(recorded.id(), recorded.type().name(), recorded.at(), sequence, data);
    }
}
