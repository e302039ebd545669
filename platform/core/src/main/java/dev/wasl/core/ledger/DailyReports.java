package dev.wasl.core.ledger;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.merchants.Merchant;
import java.time.LocalDate;
import java.util.List;

/** The gateways' rows of a summary by day. */
public record DailyReports(Summaries summaries) {
    public record DayRow(LocalDate date, DailyReport.Row totals) {}

    public DailyReport of(Merchant merchant, LocalDate date) {
        return new DailyReport(
                date,
                merchant.zone().getId(),
                between(merchant, date, date).stream().map(DayRow::totals).toList(),
                null);
    }

    /** Both days are included. A day on which nothing moved has no row. */
    public List<DayRow> between(Merchant merchant, LocalDate first, LocalDate last) {
        return summaries.of(merchant, first, last, Summary.By.DAY, null).data().stream()
                .filter(row -> !LedgerAccount.OUTSIDE.equals(row.provider()))
                .map(row -> new DayRow(
                        LocalDate.parse(requireNonNull(row.period())),
                        new DailyReport.Row(
                                row.merchant(),
                                requireNonNull(row.provider()),
                                row.simulated(),
                                row.currency(),
                                row.gross(),
                                row.refunds(),
                                row.fees(),
                                row.disputes(),
                                row.held(),
                                row.net())))
                .toList();
    }
}
