package dev.wasl.core.reconciliation;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.payouts.BookPayouts;
import dev.wasl.core.schema.tables.records.ReconciliationDifferencesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a comparison has come to so far. */
final class RunTotals {
    private record Key(Reports.Kind type, String currency) {}

    private final RunLease lease;
    private final Map<Key, long[]> sums =
            new TreeMap<>(Comparator.comparing(Key::type).thenComparing(Key::currency));
    private final List<ReconciliationDifferencesRecord> unstored = new ArrayList<>();
    private final RunCases ofAmounts;
    private final RunCases ofFees;
    private long lines;
    private long matched;
    private long differences;
    private long others;
    private long payouts;
    private boolean knowsALine;

    RunTotals(RunLease lease) {
        this.lease = lease;
        this.ofAmounts = new RunCases(lease, Case.Action.DISMISS);
        this.ofFees = new RunCases(lease, Case.Action.ACCEPT, Case.Action.DISMISS);
    }

    /** A line beside the period that matched nothing in it is not among them. */
    void countLines(List<ComparisonItem.Sides> all) {
        Set<ReconciliationLinesRecord> compared = Collections.newSetFromMap(new IdentityHashMap<>());
        all.forEach(sides -> compared.addAll(sides.subject().comparedLines()));
        lines += compared.size();
    }

    void countAccountLines(int count) {
        lines += count;
    }

    /** @param asked whether the gateway has answered an inquiry about this very difference */
    void add(ComparisonItem.Sides sides, boolean asked) {
        ComparisonItem subject = sides.subject();
        knowsALine |= subject.charge() != null && !subject.lines().isEmpty();
        sumsOf(subject.type(), subject.ourCurrency())[0] += sides.ours();
        sumsOf(subject.type(), subject.theirCurrency())[1] += sides.theirs();
        if (sides.agree()) {
            matched += subject.lines().size() < 2
                    ? 1
                    : Math.max(1, subject.linesOfTheDay().size());
        } else {
            add(Difference.rowOf(sides).setAsked(asked));
        }
    }

    void addPayout(BookPayouts.Stated stated, Money ours) {
        Reports.Kind type = stated.failed() ? Reports.Kind.PAYOUT_FAILURE : Reports.Kind.PAYOUT;
        sumsOf(type, ours.currency().getCurrencyCode())[0] += ours.minor();
        sumsOf(type, stated.amount().currency().getCurrencyCode())[1] +=
                stated.amount().minor();
        if (ours.equals(stated.amount())) {
            payouts++;
        } else {
            add(Difference.rowOf(
                    type, stated.reference(), lease.period().dayOf(stated.at()).date(), ours, stated.amount()));
        }
    }

    void addOtherSite(ComparisonItem item) {
        others += item.comparedLines().size();
    }

    void add(ReconciliationDifferencesRecord row) {
        unstored.add(row.setMerchant(lease.merchant()).setRun(lease.id()).setPosition(++differences));
        Difference difference = Difference.of(row);
        (difference.kind() == Difference.Kind.FEE ? ofFees : ofAmounts).add(difference);
    }

    /** Those found since the last call. */
    List<ReconciliationDifferencesRecord> takeDifferences() {
        List<ReconciliationDifferencesRecord> taken = List.copyOf(unstored);
        unstored.clear();
        return taken;
    }

    /** False if it lists transactions and Wasl knows none of them, as in another account's file. */
    boolean fitsTheAccount() {
        return lines == 0 || others > 0 || knowsALine;
    }

    long comparedLines() {
        return lines;
    }

    Map<NewCase, Set<LocalDate>> cases() {
        Map<NewCase, Set<LocalDate>> cases = new LinkedHashMap<>(ofAmounts.cases());
        cases.putAll(ofFees.cases());
        return cases;
    }

    /** The columns of the finished run. A statement's lines are each either compared or outside. */
    ReconciliationsRecord result() {
        ReconciliationsRecord result = new ReconciliationsRecord()
                .setStatus(EnumNames.of(differences == 0 ? Run.Status.EQUAL : Run.Status.DIFFERENT))
                .setMatched(matched)
                .setDifferences(differences)
                .setOthers(others)
                .setPayouts(payouts)
                .setTotals(Codec.store(sums.entrySet().stream()
                        .map(sum -> new Run.Total(
                                sum.getKey().type(), sum.getKey().currency(), sum.getValue()[0], sum.getValue()[1]))
                        .toList()));
        return lease.isFrom(Run.Source.STATEMENT)
                ? result.setLines(lines)
                        .setCompared(lines)
                        .setOutside(lease.run().getOutside() + lease.run().getLines() - lines)
                : result;
    }

    private long[] sumsOf(Reports.Kind type, String currency) {
        return sums.computeIfAbsent(new Key(type, currency), any -> new long[2]);
    }
}
