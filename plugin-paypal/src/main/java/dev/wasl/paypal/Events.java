package dev.wasl.paypal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import java.util.List;
import java.util.Optional;

/** Reads an event. Only a CRC32 of its body is signed, so it gives no more than a hint under one reference. */
final class Events {
    // A hint starts with the kind of its id, since PayPal's ids look alike.
    static final String ORDER = "order:";
    static final String REFUND = "refund:";
    static final String REVERSAL = "reversal:";
    static final String DISPUTE = "dispute:";

    private Events() {}

    static Reading read(Notice notice) {
        Json event = notice.json();
        boolean isToken = event.get("event_type").text().startsWith("VAULT.");
        byte[] stored = isToken ? event.without("resource", "links") : Orders.withoutTokens(event);
        try {
            Reading reading = Reading.of(finding(event).stream().toList());
            return isToken || event.get("resource.payment_source").isPresent() ? reading.storing(stored) : reading;
        } catch (Malformed unreadable) {
            throw unreadable.storing(stored);
        }
    }

    static Optional<Finding> finding(Json event) {
        String type = event.get("event_type").text();
        Json resource = event.get("resource");
        if (type.matches("PAYMENT\\.(CAPTURE\\.(REFUNDED|REVERSED)|REFUND\\..+)")) {
            return Optional.of(Finding.of(
                    Api.parentId(resource),
                    new Fact.Hint((type.endsWith("REVERSED") ? REVERSAL : REFUND)
                            + resource.get("id").text())));
        } else if (type.startsWith("CUSTOMER.DISPUTE.")) {
            Fact hint = new Fact.Hint(DISPUTE + resource.get("dispute_id").text());
            return disputedCaptures(resource).stream().findFirst().map(capture -> Finding.of(capture, hint));
        } else if (!type.matches("(CHECKOUT\\.(ORDER|PAYMENT-APPROVAL)|PAYMENT\\.(CAPTURE|AUTHORIZATION))\\..+")) {
            return Optional.empty();
        }
        String order = type.startsWith("CHECKOUT.")
                ? resource.first("order_id", "id").text()
                : resource.get("supplementary_data.related_ids.order_id")
                        .optionalText()
                        .orElseGet(() -> Api.parentId(resource));
        return Optional.of(Finding.of(Orders.waslReference(resource).orElse(order), new Fact.Hint(ORDER + order)));
    }

    static List<String> disputedCaptures(Json dispute) {
        return dispute.get("disputed_transactions").requiredList().stream()
                .map(each -> each.get("seller_transaction_id").text())
                .toList();
    }
}
