package ${package};

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.List;

/** Notices and inquiries share this reading, so a charge has one id on both paths. */
final class Payments {
    private Payments() {}

    static Finding read(Json payment) {
        String id = payment.get("id").text();
        List<Fact> facts = switch (payment.get("status").text()) {
            case "open" -> List.of();
            case "authorized" -> List.of(new Fact.Pending(id));
                    case "declined" -> List.of(new Fact.Declined(id));
            case "closed" -> List.of(new Fact.Closed());
            case "paid" -> List.of(
                    new Fact.Charged(id, money(payment, "amount")),
                    new Fact.RefundedTotal(id, money(payment, "refunded")));
            default -> throw new Malformed("the payment has a status that this plugin does not know");
        };
        return Finding.of(List.of(payment.get("reference").text()), facts);
    }

    /** What may be stored of a payment. */
    static byte[] redact(Json payment) {
        return payment.withoutPaths("card.token");
    }

    /** This gateway counts in pounds. For one that counts in piastres, use {@code Money.of}. */
    static Money money(Json payment, String field) {
        return Money.ofMajor(payment.get(field).decimal(), payment.get("currency").text());
    }
}
