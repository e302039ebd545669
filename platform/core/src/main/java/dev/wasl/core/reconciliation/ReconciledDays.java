package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_CASES;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Fields;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Records;
import org.jspecify.annotations.Nullable;

/** How each day stands after all its runs. A later run that agrees does not hide what an earlier one found. */
public record ReconciledDays(Database database) {
    /**
     * @param run the one that decides the status
     * @param runs all that cover the day, newest first
     */
    @Schema(description = "One account's day, after all the runs that cover it.")
    public record ReconciledDay(
            LocalDate date, String provider, DayStatus status, String run, List<String> runs, List<String> openCases) {}

    public enum DayStatus {
        RUNNING,
        EQUAL,
        /** What was compared agrees, but that was only a part of the day. */
        PARTIAL,
        /** A difference has an open case. */
        DIFFERENT,
        /** It differed, and a person has decided each case. */
        SETTLED,
        FAILED
    }

    /** @param openCase null once its case is resolved */
    private record Found(
            String run, LocalDate day, @Nullable String openCase) {}

    /** Newest day first. A day that no run covers is left out. */
    public List<ReconciledDay> between(Merchant of, DateRange range) {
        String merchant = of.id();
        LocalDate first = Fields.required("from", range.from());
        LocalDate last = Fields.required("to", range.to());
        return database.snapshot(sql -> {
            Condition wanted = Runs.shown(merchant).and(Runs.overlaps(first, last));
            Map<String, List<ReconciliationsRecord>> byProvider =
                    sql.selectFrom(RECONCILIATIONS).where(wanted).orderBy(RECONCILIATIONS.ID.desc()).fetch().stream()
                            .collect(Collectors.groupingBy(
                                    ReconciliationsRecord::getProvider, TreeMap::new, Collectors.toList()));
            Map<String, List<Found>> found = sql
                    .select(RECONCILIATION_CASES.RUN, RECONCILIATION_CASES.DAY, CASES.ID)
                    .from(RECONCILIATIONS)
                    .join(RECONCILIATION_CASES)
                    .on(RECONCILIATION_CASES.MERCHANT.eq(merchant), RECONCILIATION_CASES.RUN.eq(RECONCILIATIONS.ID))
                    .leftJoin(CASES)
                    .on(
                            CASES.MERCHANT.eq(merchant),
                            CASES.TOPIC.eq(RECONCILIATION_CASES.TOPIC),
                            CASES.STATUS.eq("open"))
                    .where(wanted)
                    .fetch(Records.mapping(Found::new))
                    .stream()
                    .collect(Collectors.groupingBy(Found::run));
            List<ReconciledDay> days = new ArrayList<>();
            for (LocalDate day : first.datesUntil(last.plusDays(1))
                    .sorted(Comparator.reverseOrder())
                    .toList()) {
                for (List<ReconciliationsRecord> runs : byProvider.values()) {
                    List<ReconciliationsRecord> covering = runs.stream()
                            .filter(run -> !day.isBefore(run.getDay())
                                    && !day.isAfter(requireNonNullElse(run.getLastDay(), run.getDay())))
                            .toList();
                    if (!covering.isEmpty()) {
                        days.add(dayOf(new MerchantDay(day, of.zone()), covering, found));
                    }
                }
            }
            return days;
        });
    }

    private static ReconciledDay dayOf(
            MerchantDay day, List<ReconciliationsRecord> runs, Map<String, List<Found>> byRun) {
        List<Found> found = runs.stream()
                .flatMap(run -> byRun.getOrDefault(run.getId(), List.of()).stream())
                .filter(each -> each.day().equals(day.date()))
                .toList();
        List<String> open = found.stream()
                .flatMap(each -> Stream.ofNullable(each.openCase()))
                .distinct()
                .sorted()
                .toList();
        Function<ReconciliationsRecord, DayStatus> statusBy =
                run -> statusBy(run, day, byRun.getOrDefault(run.getId(), List.of()));
        ReconciliationsRecord deciding = runs.stream()
                .min(Comparator.comparing(statusBy.andThen(ReconciledDays::rank)))
                .orElseThrow();
        return new ReconciledDay(
                day.date(),
                deciding.getProvider(),
                statusBy.apply(deciding),
                deciding.getId(),
                runs.stream().map(ReconciliationsRecord::getId).toList(),
                open);
    }

    /** What one run says of the day. */
    private static DayStatus statusBy(ReconciliationsRecord run, MerchantDay day, List<Found> found) {
        List<Found> ofDay =
                found.stream().filter(each -> each.day().equals(day.date())).toList();
        if (!ofDay.isEmpty()) {
            return ofDay.stream().anyMatch(each -> each.openCase() != null) ? DayStatus.DIFFERENT : DayStatus.SETTLED;
        }
        boolean whole = run.getCoversFrom() == null
                || (!run.getCoversFrom().isAfter(day.start())
                        && !run.getCoversTo().isBefore(day.end()));
        return switch (EnumNames.parse(Run.Status.class, "status", run.getStatus())) {
            case READING, QUEUED, RUNNING -> DayStatus.RUNNING;
            case FAILED -> DayStatus.FAILED;
            // A run that differs and has no case found only charges that the gateway did not answer about.
            case EQUAL, DIFFERENT ->
                whole && (run.getDifferences() == 0 || !found.isEmpty()) ? DayStatus.EQUAL : DayStatus.PARTIAL;
        };
    }

    /** The lowest decides, and among equals the newest run. */
    private static int rank(DayStatus status) {
        return switch (status) {
            case DIFFERENT -> 0;
            case EQUAL, SETTLED -> 1;
            case PARTIAL -> 2;
            case RUNNING, FAILED -> 3;
        };
    }
}
