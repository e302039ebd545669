package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.REFUNDS;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Page;
import dev.wasl.spi.call.Reports;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes a statement's lines into a run, a few thousand at a time. */
final class StatementLoad {
    private final RunLease lease;
    private final DateRange range;
    private final OrderReader orderReader;
    private final List<Reports.Line> waiting = new ArrayList<>();

    private final Span ofCharges = new Span();
    private final Span ofMovements = new Span();
    private final Span ofAccount = new Span();

    /** The earliest and the latest of some times. */
    private static final class Span {
        private Instant first = Instant.MAX;
        private Instant last = Instant.MIN;

        void add(Instant time) {
            first = time.isBefore(first) ? time : first;
            last = time.isAfter(last) ? time : last;
        }

        boolean isEmpty() {
            return first.isAfter(last);
        }
    }

    StatementLoad(RunLease lease, DateRange range, OrderReader orderReader) {
        this.range = range;
        this.lease = lease;
        this.orderReader = orderReader;
    }

    void load(Statement statement) {
        Statement.Summary summary = statement.read(this::add);
        flush();
        setPeriod(summary);
    }

    /**
     * A file of January in UTC has the first hours of 1 February in Cairo, and says nothing of the rest of that day. So
     * where no bound was asked for, the file answers only for its own days.
     */
    private void setPeriod(Statement.Summary summary) {
        boolean settlements = summary.coverage() == Statement.Coverage.SETTLEMENTS;
        Span movements = settlements && !ofCharges.isEmpty() ? ofCharges : ofMovements;
        Span all = ofMovements.isEmpty() ? ofAccount : ofMovements;
        LocalDate fallback =
                range.from() != null ? range.from() : lease.period().last().date();
        LocalDate first = requireNonNullElse(range.from(), all.isEmpty() ? fallback : dayOf(all.first));
        LocalDate last = requireNonNullElse(range.to(), all.isEmpty() ? fallback : dayOf(all.last));
        if (last.isAfter(first.plusDays(DateRange.MAX_DAYS - 1))) {
            throw FileProblem.of("too_long", first, last, DateRange.MAX_DAYS)
                    .refusal("runs from " + first + " to " + last + ", and a run covers at most " + DateRange.MAX_DAYS
                            + " days; narrow it with from and to");
        }
        Instant start = new MerchantDay(first, lease.zone()).start();
        Instant end = new MerchantDay(last, lease.zone()).end();
        Instant from = range.from() != null || movements.isEmpty()
                ? start
                : settlements
                        ? movements.first
                        : MerchantDay.of(movements.first, summary.zone()).start();
        Instant to = range.to() != null
                ? end
                : movements.isEmpty()
                        ? start
                        : settlements
                                ? movements.last.plusSeconds(1)
                                : MerchantDay.of(movements.last, summary.zone()).end();
        lease.commit(
                run -> run.set(RECONCILIATIONS.DAY, first)
                        .set(RECONCILIATIONS.LAST_DAY, last)
                        .set(RECONCILIATIONS.COVERS_FROM, Collections.max(List.of(from, start)))
                        .set(RECONCILIATIONS.COVERS_TO, Collections.min(List.of(to, end)))
                        .set(RECONCILIATIONS.COVERAGE, EnumNames.of(summary.coverage()))
                        .set(RECONCILIATIONS.LAYOUT, summary.layout())
                        .set(RECONCILIATIONS.SKIPPED, summary.skipped()),
                sql -> {});
    }

    private LocalDate dayOf(Instant time) {
        return LocalDate.ofInstant(time, lease.zone());
    }

    private void add(Reports.Line line) {
        if (range.reaches(dayOf(line.at()), 0)) {
            (line.kind().hasCharge() ? ofMovements : ofAccount).add(line.at());
            if (line.kind() == Reports.Kind.CHARGE) {
                ofCharges.add(line.at());
            }
        }
        waiting.add(line);
        if (waiting.size() == RunLines.BATCH_SIZE) {
            flush();
        }
    }

    private void flush() {
        Map<String, String> charges = chargesOfRefunds();
        waiting.replaceAll(line -> line.kind() == Reports.Kind.REFUND && charges.containsKey(line.charge())
                ? new Reports.Line(
                        line.kind(),
                        line.id(),
                        charges.get(line.charge()),
                        line.references(),
                        line.amount(),
                        line.fee(),
                        line.at(),
                        line.tax(),
                        line.settled(),
                        line.payout())
                : line);
        new RunLines(lease).add(waiting, range, null);
        waiting.clear();
    }

    /** A refund's row may carry the refund's own id instead of its charge's. */
    private Map<String, String> chargesOfRefunds() {
        List<Reports.Line> refunds = waiting.stream()
                .filter(line -> line.kind() == Reports.Kind.REFUND)
                .toList();
        Columns<Reports.Line> key =
                Columns.of(REFUNDS.GATEWAY_ID, Reports.Line::charge).and(REFUNDS.MERCHANT, any -> lease.merchant());
        List<StreamKey> orders =
                lease.database().read(sql -> KeyedQuery.find(REFUNDS, key).fetch(sql, refunds)).stream()
                        .map(refund -> new StreamKey(lease.merchant(), new StreamId(refund.getOrderId())))
                        .distinct()
                        .toList();
        Map<String, String> charges = new HashMap<>();
        orderReader
                .show(new Page<>(orders, null), stream -> stream, (storedOrder, stream) -> storedOrder.order())
                .data()
                .forEachRemaining(order -> {
                    for (Refund refund : order.refunds()) {
                        int account =
                                order.payment(refund.charge().payment()).spec().account();
                        if (refund.state().gatewayId() != null
                                && account == lease.account().id()) {
                            charges.put(
                                    refund.state().gatewayId(), refund.charge().id());
                        }
                    }
                });
        return charges;
    }
}
