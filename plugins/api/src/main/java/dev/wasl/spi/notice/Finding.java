package dev.wasl.spi.notice;

import dev.wasl.spi.Malformed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The facts about one payment.
 *
 * @param references the names that the gateway vouches for: Wasl's reference first, if it is there, then the gateway's
 *     own. The first that Wasl knows chooses the payment, and the others are linked to it for good.
 * @param lead a reference that is not vouched for. If no other matches, its payment is asked about.
 */
public record Finding(
        List<String> references, List<Fact> facts, @Nullable String lead) {
    public Finding {
        if (references.isEmpty()) {
            throw new Malformed("nothing says which payment this is about");
        }
        references = references.stream().map(GatewayText::id).distinct().toList();
        facts = List.copyOf(facts);
        lead = lead != null && GatewayText.isId(lead) ? lead : null;
    }

    public static Finding of(List<String> references, List<? extends Fact> facts) {
        return new Finding(references, List.copyOf(facts), null);
    }

    public static Finding of(String reference, Fact... facts) {
        return of(List.of(reference), List.of(facts));
    }

    public Finding withLead(String unverifiedReference) {
        return new Finding(references, facts, unverifiedReference);
    }
}
