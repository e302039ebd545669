package dev.wasl.testkit;

import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import java.util.stream.Stream;

/** Takes findings apart, and compares them by what they would make Wasl do. */
public final class Findings {
    private Findings() {}

    public static List<Fact> facts(List<Finding> findings) {
        return facts(findings, Fact.class).toList();
    }

    static <F extends Fact> Stream<F> facts(List<Finding> findings, Class<F> kind) {
        return findings.stream()
                .flatMap(finding -> finding.facts().stream())
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    /** Without the times and labels, which move no money. */
    static Finding essence(Finding finding) {
        return Finding.of(
                finding.references(),
                finding.facts().stream().map(Findings::essence).toList());
    }

    static Fact essence(Fact fact) {
        if (fact instanceof Fact.Charged charge) {
            return new Fact.Charged(charge.id(), charge.amount());
        }
        if (fact instanceof Fact.Authorized hold) {
            return new Fact.Authorized(hold.id(), hold.amount(), hold.status());
        }
        if (fact instanceof Fact.Refunded refund) {
            return new Fact.Refunded(
                    refund.id(), refund.charge(), refund.amount(), refund.status(), refund.requestId(), null);
        }
        if (fact instanceof Fact.Disputed dispute) {
            return new Fact.Disputed(dispute.id(), dispute.charge(), dispute.amount(), dispute.status(), null);
        }
        return fact;
    }

    /** Silence is not harmless: an unsigned field would then decide whether a payment counts. */
    static boolean isHarmless(List<Finding> altered, List<Finding> genuine) {
        boolean silenced = altered.isEmpty()
                && genuine.stream().anyMatch(finding -> !proofs(finding).isEmpty());
        return !silenced && altered.stream().allMatch(finding -> isHarmless(finding, genuine));
    }

    /** Even a hint links its references for good, so it may make up one only if that stands alone. */
    private static boolean isHarmless(Finding altered, List<Finding> genuine) {
        return (proofs(altered).isEmpty() && altered.references().size() == 1)
                || genuine.stream()
                        .anyMatch(finding -> finding.references().containsAll(altered.references())
                                && proofs(finding).containsAll(proofs(altered)));
    }

    private static List<Fact> proofs(Finding finding) {
        return essence(finding).facts().stream()
                .filter(fact -> !(fact instanceof Fact.Hint))
                .toList();
    }
}
