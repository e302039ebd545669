package dev.wasl.server.statement;

import dev.wasl.core.ledger.Summary;
import dev.wasl.core.reconciliation.Statement;
import dev.wasl.spi.call.Reports;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A gateway's statement.
 *
 * @param formats the first that fits is used
 * @param zone the merchant's
 */
public record StatementFile(Path file, List<StatementFormat> formats, ZoneId zone) implements Statement {
    private static final int MAX_ROWS = 5_000_000;

    @Override
    public Summary read(Consumer<Reports.Line> action) {
        Settlements settlements = new Settlements();
        AtomicLong rows = new AtomicLong();
        AtomicLong skipped = new AtomicLong();
        Header header = new TableFile(file, formats.get(0).encoding()).forEachRow(formats, MAX_ROWS, each -> {
            RowReader reader = new RowReader(each, settlements, zone);
            return row -> reader.read(row).ifPresent(lines -> {
                (lines.isEmpty() ? skipped : rows).incrementAndGet();
                lines.forEach(action);
            });
        });
        if (rows.get() == 0) {
            throw TableFile.withoutRows();
        }
        settlements.payouts().forEach(action);
        StatementFormat format = header.format();
        return new Summary(
                coverageOf(header, settlements),
                format.timezone().orElse(zone),
                format.layout().map(StatementFormat.Layout::name).orElse(null),
                skipped.get());
    }

    private static Coverage coverageOf(Header header, Settlements settlements) {
        if (header.has(Column.REFUNDED_TOTAL)) {
            return Coverage.CHARGES_WITH_TOTALS;
        }
        if (settlements.payouts().findAny().isPresent()) {
            return Coverage.SETTLEMENTS;
        }
        return header.has(Column.TYPE) || header.has(Column.REFUND_AMOUNT) ? Coverage.MOVEMENTS : Coverage.CHARGES;
    }
}
