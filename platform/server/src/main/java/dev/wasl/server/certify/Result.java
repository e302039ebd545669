package dev.wasl.server.certify;

import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.Assumption.Step;
import dev.wasl.spi.Assumption.Verdict;
import dev.wasl.spi.call.Outcome;
import java.util.Collection;

/**
 * What a step or an assumption came to.
 *
 * @param applies false where the plugin or its gateway has no such thing to try
 */
record Result(Verdict verdict, String detail, boolean applies) {
    static Result held(String detail) {
        return new Result(Verdict.HELD, detail, true);
    }

    static Result differs(String detail) {
        return new Result(Verdict.DIFFERS, detail, true);
    }

    static Result notTried(String reason) {
        return new Result(Verdict.NOT_TRIED, reason, true);
    }

    static Result notApplicable(String reason) {
        return new Result(Verdict.NOT_TRIED, reason, false);
    }

    /** Of a call that was not done. A gateway that is busy, or refuses the keys, has shown nothing about the plugin. */
    static Result of(String call, Outcome<?> outcome) {
        String reason = GatewayCalls.reasonOf(outcome);
        if (outcome instanceof Outcome.Refused<?> refused) {
            return refused.unauthorized()
                    ? notTried("the gateway refuses the credentials: " + reason)
                    : differs(call + " was refused: " + reason);
        }
        return outcome instanceof Outcome.TryLater
                ? notTried(call + " could not be made just now: " + reason)
                : differs(call + " had no answer that the plugin could read: " + reason);
    }

    /** Such as "9 held, 1 differed, 2 not tried." */
    static String tally(Collection<Result> results) {
        return count(results, Verdict.HELD) + " held, " + count(results, Verdict.DIFFERS) + " differed, "
                + count(results, Verdict.NOT_TRIED) + " not tried.";
    }

    /** Held only if every one that applies held. */
    static Verdict overall(Collection<Result> results) {
        return count(results, Verdict.DIFFERS) > 0
                ? Verdict.DIFFERS
                : count(results, Verdict.NOT_TRIED) > 0 ? Verdict.NOT_TRIED : Verdict.HELD;
    }

    private static long count(Collection<Result> results, Verdict verdict) {
        return results.stream()
                .filter(result -> result.applies && result.verdict == verdict)
                .count();
    }

    boolean isHeld() {
        return verdict == Verdict.HELD;
    }

    String row(Step step) {
        return row(EnumNames.of(step).replace('_', ' '));
    }

    String row(String step) {
        String label = switch (verdict) {
            case HELD -> "held";
            case DIFFERS -> "DIFFERS";
            case NOT_TRIED -> applies ? "not tried" : "n/a";
        };
        return "%-10s %-15s %s".formatted(label, step, detail);
    }
}
