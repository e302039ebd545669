package dev.wasl.core.cases;

import dev.wasl.core.domain.Case;
import dev.wasl.spi.Money;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record CaseView(
        String id,
        String merchant,
        Case.Kind kind,
        @Schema(allowableValues = {"open", "resolved"}) String status,
        @Nullable String payment,
        String summary,
        @Nullable Long amount,
        @Nullable Currency currency,
        List<Case.Action> actions,

        @Schema(description = "How often it has happened. Only a list has this.") @Nullable
        Integer occurrences,

        Instant openedAt,
        @Nullable ResolutionView resolution) {
    public record ResolutionView(Case.Action action, String actor, String note, Instant resolvedAt) {}

    public static CaseView of(String merchant, Case supportCase, @Nullable Integer occurrences) {
        Money amount = supportCase.amount();
        Case.Resolution by = supportCase.resolution();
        return new CaseView(
                supportCase.id().value(),
                merchant,
                supportCase.kind(),
                supportCase.status(),
                supportCase.payment() == null ? null : supportCase.payment().value(),
                supportCase.summary(),
                amount == null ? null : amount.minor(),
                amount == null ? null : amount.currency(),
                by == null ? supportCase.actions() : List.of(),
                occurrences,
                supportCase.openedAt(),
                by == null ? null : new ResolutionView(by.action(), by.actor(), by.note(), by.at()));
    }
}
