package dev.wasl.core.reconciliation;

import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.schema.tables.records.ChargesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.MatchedReturnsRecord;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.spi.call.Reports;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Both sides' record of one charge, or of all its refunds, or of all its chargebacks.
 *
 * @param lines the gateway's: of a charge all that the run has, and otherwise those of the day and its two neighbours
 * @param charge null if Wasl does not know it
 * @param entries the charge's, of this type
 * @param matchedBefore what earlier runs matched, of this type
 * @param unanswered whether the gateway could not be asked about it
 */
record ComparisonItem(
        MerchantDay day,
        String transaction,
        Reports.Kind type,
        List<ReconciliationLinesRecord> lines,
        @Nullable ChargesRecord charge,
        List<EntriesRecord> entries,
        List<MatchedReturnsRecord> matchedBefore,
        boolean unanswered) {

    /** What each side has for the day, in minor units. */
    record Sides(ComparisonItem subject, long ours, long theirs) {
        boolean agree() {
            return ours == theirs && subject.ourCurrency().equals(subject.theirCurrency());
        }
    }

    ComparisonItem on(MerchantDay other, List<ReconciliationLinesRecord> near, List<MatchedReturnsRecord> matched) {
        return new ComparisonItem(other, transaction, type, near, charge, entries, matched, unanswered);
    }

    /** For a file that gives all of a charge's refunds as one sum, which Wasl must have had by the end of the file. */
    Sides compareTotal(MerchantDay last) {
        long theirs = sum(lines);
        long least = Math.max(0, Math.min(moved(days -> days <= day.daysTo(last.date())), net()));
        return new Sides(this, Math.min(Math.max(theirs, least), net() + inFlight()), theirs);
    }

    /** What may name its payment: the references on its lines, and its id. */
    Stream<String> leads() {
        return Stream.concat(
                lines.stream()
                        .flatMap(line -> Stream.ofNullable(line.getLeads()))
                        .flatMap(joined -> Stream.of(joined.split(RunLines.BETWEEN_LEADS))),
                Stream.of(transaction));
    }

    /** The lines that its comparison accounts for. */
    List<ReconciliationLinesRecord> comparedLines() {
        return type == Reports.Kind.CHARGE || linesOfTheDay().isEmpty() ? lines : linesOfTheDay();
    }

    /** Empty if it belongs to another day. */
    Optional<Sides> compare() {
        if (type != Reports.Kind.CHARGE) {
            return compareReturns();
        }
        boolean ofTheDay = !linesOfTheDay().isEmpty() || moved(days -> days == 0) > 0;
        return ofTheDay
                ? Optional.of(new Sides(this, charge == null ? 0 : charge.getAmount(), sum(lines)))
                : Optional.empty();
    }

    /**
     * Refunds have no common ids, and Wasl's record of one may bear the day on which it heard of it, or join several.
     * So running sums are compared: all that the gateway has listed up to the day must be in the ledger, and all that
     * the ledger has up to the day must have been listed.
     */
    private Optional<Sides> compareReturns() {
        long theirs = sum(linesOfTheDay());
        long ours = Math.max(0, Math.min(moved(days -> days == 0), net()));
        if (theirs == 0 && ours == 0) {
            return Optional.empty();
        }
        NavigableMap<Long, Long> listed = listedByDay();
        long first = Math.min(0, listed.isEmpty() ? 0 : listed.firstKey());
        // A chargeback bears the day on which its dispute began, which can be long before the money left.
        long booked = moved(days -> type == Reports.Kind.CHARGEBACK || days >= first - 1) + inFlight();
        long unbooked = total(listed.headMap(0L, true)) - booked;
        long unlisted = Math.min(
                Math.min(moved(days -> days >= first && days <= 0), net()) - total(listed),
                moved(days -> days == -1) + ours - sum(lines));
        if (theirs > 0 && unbooked > 0) {
            return Optional.of(new Sides(this, Math.max(0, theirs - unbooked), theirs));
        }
        if (ours > 0 && unlisted > 0) {
            return Optional.of(new Sides(this, ours, Math.max(0, ours - unlisted)));
        }
        long agreed = theirs > 0 ? theirs : ours;
        return Optional.of(new Sides(this, agreed, agreed));
    }

    /** By days from this one, up to the next. For a day that this run has lines of, they replace what was matched before. */
    private NavigableMap<Long, Long> listedByDay() {
        NavigableMap<Long, Long> listed = new TreeMap<>();
        lines.forEach(line -> listed.merge(day.daysTo(line.getOccurredAt()), line.getAmount(), Long::sum));
        for (MatchedReturnsRecord earlier : matchedBefore) {
            long days = day.daysTo(earlier.getDay());
            if (days < 0 || days == 1) {
                listed.putIfAbsent(days, earlier.getAmount());
            }
        }
        return listed;
    }

    List<ReconciliationLinesRecord> linesOfTheDay() {
        return lines.stream()
                .filter(line -> day.daysTo(line.getOccurredAt()) == 0)
                .toList();
    }

    String ourCurrency() {
        return charge == null ? lines.get(0).getCurrency() : charge.getCurrency();
    }

    String theirCurrency() {
        String ours = ourCurrency();
        for (ReconciliationLinesRecord line : lines) {
            if (!line.getCurrency().equals(ours)) {
                return line.getCurrency();
            }
        }
        return ours;
    }

    /** What moved at the gateway on some days, counted from this one. A later reversal does not undo that it moved. */
    private long moved(LongPredicate days) {
        return booked(
                entry -> (type == Reports.Kind.CHARGE ? entry.getDebit() : entry.getCredit()).equals(gateway(entry))
                        && days.test(day.daysTo(entry.getOccurredAt())));
    }

    private long net() {
        return moved(days -> true) - booked(entry -> entry.getDebit().equals(gateway(entry)));
    }

    /** A gateway lists a refund that it has not finished. */
    private long inFlight() {
        return booked(entry -> entry.getCredit().equals(LedgerAccount.REFUNDS_IN_FLIGHT))
                - booked(entry -> entry.getDebit().equals(LedgerAccount.REFUNDS_IN_FLIGHT));
    }

    private long booked(Predicate<EntriesRecord> counted) {
        return entries.stream()
                .filter(counted)
                .mapToLong(EntriesRecord::getAmount)
                .sum();
    }

    private static String gateway(EntriesRecord entry) {
        return LedgerAccount.gateway(entry.getAccountId());
    }

    static long sum(List<ReconciliationLinesRecord> lines) {
        return lines.stream().mapToLong(ReconciliationLinesRecord::getAmount).sum();
    }

    private static long total(Map<Long, Long> byDay) {
        return byDay.values().stream().mapToLong(Long::longValue).sum();
    }
}
