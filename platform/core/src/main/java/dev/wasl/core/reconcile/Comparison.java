package dev.wasl.core.reconcile;

import static dev.wasl.core.schema.Tables.MATCHED_RETURNS;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_DIFFERENCES;

import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.MatchedReturnsRecord;
import dev.wasl.core.schema.tables.records.ReconciliationDifferencesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.text.Names;
import dev.wasl.core.thread.Batcher;
import dev.wasl.core.thread.Daemons;
import dev.wasl.core.write.Context;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/** One pass over a run's lines. A line is only a hint: it books a fee, and otherwise leads to an inquiry or a difference. */
final class Comparison {
    /** A wrong file must not become a million calls. A report is the gateway's own word, and deserves more. */
    private static final int MOST_INQUIRIES_FOR_A_FILE = 100;

    private static final int MOST_INQUIRIES = 5000;
    private static final int MOST_FAILED_INQUIRIES = 3;

    private final Turn turn;
    private final Gateway gateway;
    private final Fees fees;
    private final Tally tally;
    private final Set<String> asked;
    private int inquiriesLeft;
    private int failedInquiries;

    Comparison(Turn turn, Gateway gateway, Context context) {
        this.turn = turn;
        this.gateway = gateway;
        this.fees = new Fees(turn, context);
        this.tally = new Tally(turn);
        boolean file = turn.isFrom(Run.Source.STATEMENT);
        this.asked = file ? askedByEarlierRuns() : new HashSet<>();
        this.inquiriesLeft = file ? MOST_INQUIRIES_FOR_A_FILE : turn.isFrom(Run.Source.REPORT) ? MOST_INQUIRIES : 0;
    }

    Tally run() {
        Lines lines = new Lines(turn);
        turn.commit(
                run -> run.set(RECONCILIATIONS.COMPARED, 0L),
                sql -> sql.deleteFrom(RECONCILIATION_DIFFERENCES)
                        .where(
                                RECONCILIATION_DIFFERENCES.MERCHANT.eq(turn.merchant()),
                                RECONCILIATION_DIFFERENCES.RUN.eq(turn.id()))
                        .execute());
        lines.markUnlisted();
        ExecutorService bookkeeper = Executors.newSingleThreadExecutor(Daemons.named("wasl-fees"));
        try {
            CompletableFuture<?> booking = CompletableFuture.completedFuture(null);
            long compared = 0;
            for (List<ReconciliationLinesRecord> rows = lines.after("");
                    !rows.isEmpty();
                    rows = lines.after(rows.get(rows.size() - 1).getCharge())) {
                compared += rows.stream().filter(row -> row.getAmount() != null).count();
                List<Subject> matched = record(compareAndRepair(rows), compared);
                // One chunk's fees are booked while the next is compared.
                Batcher.await(booking);
                booking = CompletableFuture.runAsync(() -> fees.book(matched), bookkeeper);
            }
            Batcher.await(booking);
        } finally {
            bookkeeper.shutdown();
        }
        return tally;
    }

    private List<Subject.Sides> compareAndRepair(List<ReconciliationLinesRecord> rows) {
        List<Subject.Sides> all = compare(rows);
        Set<String> answered = new HashSet<>();
        for (Subject.Sides sides : all) {
            if (!sides.agree() && inquiriesLeft > 0 && failedInquiries < MOST_FAILED_INQUIRIES) {
                // A difference that was asked about before counts too, so that a rerun stops where the first run did.
                inquiriesLeft--;
                repair(sides, answered);
            }
        }
        if (answered.isEmpty()) {
            return all;
        }
        List<Subject.Sides> again = compare(
                rows.stream().filter(row -> answered.contains(row.getCharge())).toList());
        again.stream().filter(sides -> !sides.agree()).forEach(sides -> asked.add(identity(sides)));
        return Stream.concat(
                        all.stream()
                                .filter(sides ->
                                        !answered.contains(sides.subject().transaction())),
                        again.stream())
                .sorted(Comparator.comparing(sides -> sides.subject().transaction()))
                .toList();
    }

    private void repair(Subject.Sides sides, Set<String> answered) {
        String transaction = sides.subject().transaction();
        if (answered.contains(transaction) || asked.contains(identity(sides))) {
            return;
        }
        if (gateway.repair(turn, sides.subject()) instanceof Outcome.Done) {
            answered.add(transaction);
            failedInquiries = 0;
        } else {
            failedInquiries++;
        }
    }

    private List<Subject.Sides> compare(List<ReconciliationLinesRecord> rows) {
        return new Subjects(turn)
                .of(rows).stream()
                        .flatMap(subject -> subject.compare().stream())
                        .toList();
    }

    /** Stores the differences, and returns the subjects that matched. */
    private List<Subject> record(List<Subject.Sides> all, long compared) {
        List<Subject> matched = new ArrayList<>();
        List<MatchedReturnsRecord> returns = new ArrayList<>();
        List<ReconciliationDifferencesRecord> differences = new ArrayList<>();
        for (Subject.Sides sides : all) {
            Subject subject = sides.subject();
            Optional<ReconciliationDifferencesRecord> difference = tally.add(sides);
            if (difference.isPresent()) {
                difference
                        .get()
                        .setAsked(!asked.isEmpty()
                                && asked.contains(
                                        Difference.of(difference.get()).identity()));
                differences.add(difference.get());
                continue;
            }
            matched.add(subject);
            if (subject.type() != Reports.Kind.CHARGE
                    && !subject.linesOfTheDay().isEmpty()) {
                returns.add(new MatchedReturnsRecord(
                        turn.merchant(),
                        subject.transaction(),
                        turn.account().id(),
                        Names.of(subject.type()),
                        turn.day().date(),
                        sides.theirs()));
            }
        }
        Writes writes = new Writes();
        writes.insert(RECONCILIATION_DIFFERENCES, differences);
        writes.upsert(MATCHED_RETURNS, returns, MATCHED_RETURNS.AMOUNT);
        turn.commit(run -> run.set(RECONCILIATIONS.COMPARED, compared), writes::execute);
        return matched;
    }

    private String identity(Subject.Sides sides) {
        return Difference.of(tally.difference(sides)).identity();
    }

    private Set<String> askedByEarlierRuns() {
        return turn.database()
                .read(sql -> new HashSet<>(sql.select(RECONCILIATION_DIFFERENCES.fields())
                        .from(RECONCILIATIONS)
                        .join(RECONCILIATION_DIFFERENCES)
                        .on(
                                RECONCILIATION_DIFFERENCES.MERCHANT.eq(RECONCILIATIONS.MERCHANT),
                                RECONCILIATION_DIFFERENCES.RUN.eq(RECONCILIATIONS.ID))
                        .where(
                                RECONCILIATIONS.MERCHANT.eq(turn.merchant()),
                                RECONCILIATIONS.DAY.eq(turn.day().date()),
                                RECONCILIATIONS.ACCOUNT_ID.eq(turn.account().id()),
                                DSL.condition(RECONCILIATION_DIFFERENCES.ASKED))
                        .fetch(row -> Difference.of(row.into(RECONCILIATION_DIFFERENCES))
                                .identity())));
    }
}
