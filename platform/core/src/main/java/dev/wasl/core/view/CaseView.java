package dev.wasl.core.view;

import dev.wasl.core.cases.Case;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code occurrences} is how often its trouble has happened; only a list knows that. */
public record CaseView(
        String id,
        Case.Kind kind,
        String status,
        @Nullable String payment,
        String summary,
        @Nullable Long amount,
        @Nullable Currency currency,
        List<Case.Action> actions,
        @Nullable Integer occurrences,
        Instant openedAt,
        @Nullable ResolutionView resolution) {
    public record ResolutionView(Case.Action action, String actor, String note, Instant resolvedAt) {}

    public static CaseView of(Case matter, @Nullable Integer occurrences) {
        Money amount = matter.amount();
        Case.Resolution by = matter.resolution();
        return new CaseView(
                matter.id(),
                matter.kind(),
                matter.status(),
                matter.payment(),
                matter.summary(),
                amount == null ? null : amount.minor(),
                amount == null ? null : amount.currency(),
                by == null ? matter.actions() : List.of(),
                occurrences,
                matter.openedAt(),
                by == null ? null : new ResolutionView(by.action(), by.actor(), by.note(), by.at()));
    }
}
