package dev.wasl.core.write;

import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.history.Details;
import dev.wasl.core.request.Caller;
import dev.wasl.core.rules.Command;
import dev.wasl.core.text.Names;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something to commit. Each is safe to commit twice. */
sealed interface Input {
    String merchant();

    /** Whether someone outside is waiting for the answer. */
    default boolean isRequest() {
        return this instanceof Heard heard
                ? heard.evidence().row().getSource().equals(Names.of(Evidence.Source.NOTICE))
                : this instanceof Asked asked && !asked.caller().equals(Caller.WASL);
    }

    /** A verified notice or an inquiry's answer, with what the plugin found in it. */
    record Heard(
            Evidence evidence,
            List<Finding> findings,
            @Nullable SignedText signedText) implements Input {
        @Override
        public String merchant() {
            return evidence.row().getMerchant();
        }
    }

    /** A request, which may carry an idempotency key. */
    sealed interface Asked extends Input {
        Caller caller();
    }

    /** Details come with a new payment. */
    record Ordered(
            String merchant,
            String order,
            Command command,
            Caller caller,
            List<ReferenceKey> references,
            @Nullable Details details)
            implements Asked {}

    /** Resolves a case that belongs to no order. */
    record Closed(String merchant, String caseId, Case.Resolution resolution, Caller caller) implements Asked {}

    record Raised(String merchant, Incident incident) implements Input {}
}
