package dev.wasl.core.reconciliation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.schema.tables.records.ReconciliationDifferencesRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Hashes;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What a comparison has come to so far. */
final class RunTotals {
    /** Beyond this many, the differences have one cause, such as the wrong file, and are one case. */
    private static final int MAX_CASES = 20;

    private record Key(Reports.Kind type, String currency) {}

    private final RunLease lease;
    private final Map<Key, long[]> sums =
            new TreeMap<>(Comparator.comparing(Key::type).thenComparing(Key::currency));
    private final List<Difference> first = new ArrayList<>();
    private long matched;
    private long differences;
    private long fingerprint;

    RunTotals(RunLease lease) {
        this.lease = lease;
    }

    /** Returns the difference, if the sides make one. */
    Optional<ReconciliationDifferencesRecord> add(ComparisonItem.Sides sides) {
        ComparisonItem subject = sides.subject();
        sumsOf(subject.type(), subject.ourCurrency())[0] += sides.ours();
        sumsOf(subject.type(), subject.theirCurrency())[1] += sides.theirs();
        if (sides.agree()) {
            matched += subject.lines().size() < 2
                    ? 1
                    : Math.max(1, subject.linesOfTheDay().size());
            return Optional.empty();
        }
        ReconciliationDifferencesRecord row = difference(sides);
        Difference difference = Difference.of(row);
        differences++;
        fingerprint += HexFormat.fromHexDigitsToLong(Hashes.fingerprint(difference.identity()), 0, 16);
        if (first.size() < MAX_CASES) {
            first.add(difference);
        }
        return Optional.of(row);
    }

    /** As it would be stored next. */
    ReconciliationDifferencesRecord difference(ComparisonItem.Sides sides) {
        ComparisonItem subject = sides.subject();
        boolean here = sides.ours() > 0;
        boolean there = sides.theirs() > 0;
        Difference.Kind kind = !here
                ? Difference.Kind.MISSING_HERE
                : there
                        ? Difference.Kind.AMOUNT
                        : subject.unanswered() ? Difference.Kind.UNANSWERED : Difference.Kind.MISSING_THERE;
        return new ReconciliationDifferencesRecord()
                .setMerchant(lease.merchant())
                .setRun(lease.id())
                .setPosition(differences + 1)
                .setKind(EnumNames.of(kind))
                .setType(EnumNames.of(subject.type()))
                .setTransactionId(subject.transaction())
                .setPaymentId(subject.charge() == null ? null : subject.charge().getPaymentId())
                .setOurs(here ? sides.ours() : null)
                .setOurCurrency(here ? subject.ourCurrency() : null)
                .setTheirs(there ? sides.theirs() : null)
                .setTheirCurrency(there ? subject.theirCurrency() : null)
                .setAsked(false);
    }

    long matched() {
        return matched;
    }

    long differences() {
        return differences;
    }

    Run.Total[] totals() {
        return sums.entrySet().stream()
                .map(sum -> new Run.Total(
                        sum.getKey().type(), sum.getKey().currency(), sum.getValue()[0], sum.getValue()[1]))
                .toArray(Run.Total[]::new);
    }

    /** Each is named after what differs, so that a rerun or the next day's overlap opens nothing. */
    List<NewCase> newCases() {
        String account = lease.account().id() + "/";
        String day = lease.account().providerId() + " on " + lease.day().date();
        if (differences > MAX_CASES) {
            String summary = "Wasl and " + day + " differ in " + differences + " transactions; reconciliation "
                    + lease.id() + " lists them. " + first.get(0).describe();
            return List.of(new NewCase(
                    Case.Kind.RECONCILIATION,
                    account + lease.day().date() + "/" + Long.toHexString(fingerprint),
                    summary,
                    null,
                    null,
                    true));
        }
        // The payment of an unanswered charge has a case of its own.
        return first.stream()
                .filter(difference -> difference.kind() != Difference.Kind.UNANSWERED)
                .map(difference -> new NewCase(
                        Case.Kind.RECONCILIATION,
                        account + difference.identity(),
                        "Wasl and " + day + " differ. " + difference.describe(),
                        difference.payment() == null ? null : new PaymentId(difference.payment()),
                        atStake(difference),
                        true))
                .toList();
    }

    private static Money atStake(Difference difference) {
        String currency = requireNonNullElse(difference.ourCurrency(), difference.theirCurrency());
        long theirs = currency.equals(difference.theirCurrency()) ? requireNonNull(difference.theirs()) : 0;
        return Money.of(Math.min(Money.MAX, Math.abs(requireNonNullElse(difference.ours(), 0L) - theirs)), currency);
    }

    private long[] sumsOf(Reports.Kind type, String currency) {
        return sums.computeIfAbsent(new Key(type, currency), any -> new long[2]);
    }
}
