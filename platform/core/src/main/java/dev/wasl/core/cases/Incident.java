package dev.wasl.core.cases;

import dev.wasl.core.text.Names;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Trouble that belongs to no order. While its case is open, more of it only raises a count.
 *
 * @param subject with the kind, what makes two incidents the same
 * @param once whether a case that was resolved also stands for it, so that a rerun opens nothing
 */
public record Incident(
        Case.Kind kind,
        String subject,
        String summary,
        @Nullable String payment,
        @Nullable Money amount,
        boolean once) {
    public Incident(Case.Kind kind, String subject, String summary) {
        this(kind, subject, summary, null, null, false);
    }

    public String topic() {
        return Names.of(kind) + "/" + subject;
    }

    public Case open(String id, Instant now) {
        List<Case.Action> actions = kind == Case.Kind.UNREADABLE_NOTICE || kind == Case.Kind.DELIVERY_FAILED
                ? List.of(Case.Action.RETRY, Case.Action.DISMISS)
                : List.of(Case.Action.DISMISS);
        return new Case(id, kind, topic(), summary, actions, payment, subject, amount, now, null);
    }
}
