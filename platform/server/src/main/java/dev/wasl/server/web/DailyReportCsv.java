package dev.wasl.server.web;

import dev.wasl.core.ledger.DailyReport;
import io.javalin.http.Context;
import java.math.BigDecimal;

/** The daily report for a spreadsheet, in major units. */
public final class DailyReportCsv {
    private DailyReportCsv() {}

    public static void send(Context http, DailyReport report) {
        try (Csv csv = Csv.download(
                http,
                "wasl-daily-" + report.date() + ".csv",
                "date",
                "provider",
                "currency",
                "gross",
                "refunds",
                "fees",
                "disputes",
                "held",
                "net",
                "simulated")) {
            for (DailyReport.Row row : report.data()) {
                int digits = row.currency().getDefaultFractionDigits();
                csv.row(
                        report.date(),
                        row.provider(),
                        row.currency(),
                        BigDecimal.valueOf(row.gross(), digits),
                        BigDecimal.valueOf(row.refunds(), digits),
                        BigDecimal.valueOf(row.fees(), digits),
                        BigDecimal.valueOf(row.disputes(), digits),
                        BigDecimal.valueOf(row.held(), digits),
                        BigDecimal.valueOf(row.net(), digits),
                        row.simulated());
            }
        }
    }
}
