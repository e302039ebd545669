package dev.wasl.core.reconciliation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The cases for some of a run's differences. Each is named after what differs, so that a rerun or an overlap opens nothing. */
final class RunCases {
    /** Beyond this many, the differences have one cause, such as the wrong file, and are one case. */
    private static final int MAX_CASES = 20;

    private final RunLease lease;
    private final List<Case.Action> actions;
    private final List<Difference> first = new ArrayList<>();
    private final Set<LocalDate> days = new HashSet<>();
    private long count;
    private long fingerprint;

    RunCases(RunLease lease, Case.Action... actions) {
        this.lease = lease;
        this.actions = List.of(actions);
    }

    static String subjectOf(int account, Difference difference) {
        return account + "/" + difference.identity();
    }

    void add(Difference difference) {
        count++;
        fingerprint += HexFormat.fromHexDigitsToLong(Hashes.fingerprint(difference.identity()), 0, 16);
        days.add(requireNonNull(difference.date()));
        if (first.size() < MAX_CASES) {
            first.add(difference);
        }
    }

    /** Each with the days that differ for as long as it is open. */
    Map<NewCase, Set<LocalDate>> cases() {
        String provider = lease.account().providerId();
        if (count > MAX_CASES) {
            String subject = lease.account().id() + "/" + Collections.min(days) + "/" + Long.toHexString(fingerprint);
            Message summary = Message.of(
                    "many_differences",
                    "Wasl and {0} {1} differ in {2} transactions; reconciliation {3} lists them. {4}",
                    provider,
                    lease.period().describe(),
                    count,
                    lease.id(),
                    first.get(0).describe());
            return Map.of(new NewCase(Case.Kind.RECONCILIATION, subject, summary, null, null, true, actions), days);
        }
        Map<NewCase, Set<LocalDate>> cases = new LinkedHashMap<>();
        for (Difference difference : first) {
            // The payment of an unanswered charge has a case of its own.
            if (difference.kind() != Difference.Kind.UNANSWERED) {
                cases.put(
                        new NewCase(
                                Case.Kind.RECONCILIATION,
                                subjectOf(lease.account().id(), difference),
                                Message.of(
                                        "difference",
                                        "Wasl and {0} on {1} differ. {2} Reconciliation {3} found it.",
                                        provider,
                                        difference.date(),
                                        difference.describe(),
                                        lease.id()),
                                difference.payment() == null ? null : new PaymentId(difference.payment()),
                                atStake(difference),
                                true,
                                actions),
                        Set.of(requireNonNull(difference.date())));
            }
        }
        return cases;
    }

    private static Money atStake(Difference difference) {
        String currency = requireNonNullElse(difference.ourCurrency(), difference.theirCurrency());
        long theirs = currency.equals(difference.theirCurrency()) ? requireNonNull(difference.theirs()) : 0;
        return Money.of(Math.min(Money.MAX, Math.abs(requireNonNullElse(difference.ours(), 0L) - theirs)), currency);
    }
}
