package dev.wasl.server.console;

import dev.wasl.core.ledger.JournalEntries;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.ledger.Summaries;
import dev.wasl.core.ledger.Summary;
import dev.wasl.core.ledger.TrialBalances;
import dev.wasl.core.support.TimeRange;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.export.PlainTextJournal;
import dev.wasl.server.export.Spreadsheets;
import dev.wasl.server.page.Pages;
import dev.wasl.server.web.Problem;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/** Until a person chooses other days, each report is of this month so far. */
public record ReportPages(Summaries summaries, TrialBalances trialBalances, JournalEntries journal) {
    public void addTo(ConsoleRouter router) {
        router.page("/reports", request -> request.render("report/summary", "summary", summaryOf(request)));
        router.page(
                "/reports/download",
                Role.ACCOUNTANT,
                request -> request.export("summary", Spreadsheets.summary(summaryOf(request))));
        router.page(
                "/reports/balances",
                request ->
                        request.render("report/balances", "at", day(request, "at"), "balances", balancesOf(request)));
        router.page(
                "/reports/balances/download",
                Role.ACCOUNTANT,
                request -> request.export("trial balance", Spreadsheets.trialBalance(balancesOf(request))));
        router.page(
                "/reports/journal",
                request -> request.render(
                        "report/journal",
                        "from",
                        firstDay(request),
                        "to",
                        day(request, "to"),
                        "page",
                        journal.list(request.merchantId(), rangeOf(request), request.page())));
        router.page("/reports/journal/download", Role.ACCOUNTANT, this::downloadJournal);
    }

    private Summary summaryOf(ConsoleRequest request) {
        return summaries.of(
                request.merchant(),
                firstDay(request),
                day(request, "to"),
                request.choice("by", Summary.By.class).orElse(Summary.By.DAY),
                request.given("provider").orElse(null));
    }

    private List<TrialBalances.AccountBalance> balancesOf(ConsoleRequest request) {
        return trialBalances.until(
                request.merchant(),
                new MerchantDay(day(request, "at"), request.zone()).end(),
                TrialBalances.WalletRows.TOTAL);
    }

    private void downloadJournal(ConsoleRequest request) {
        Stream<JournalEntries.JournalEntry> entries = journal.all(request.merchantId(), rangeOf(request));
        if (request.text("format").equals("hledger")) {
            request.recordExport("journal");
            PlainTextJournal.send(Pages.protect(request.http()), entries, request.zone());
        } else {
            request.export("journal", Spreadsheets.journal(entries, request.zone()));
        }
    }

    private static TimeRange rangeOf(ConsoleRequest request) {
        ZoneId zone = request.zone();
        return new TimeRange(
                new MerchantDay(firstDay(request), zone).start(), new MerchantDay(day(request, "to"), zone).end());
    }

    private static LocalDate firstDay(ConsoleRequest request) {
        LocalDate last = day(request, "to");
        LocalDate first = request.date("from").orElse(last.withDayOfMonth(1));
        if (first.isAfter(last)) {
            throw new Problem(422, "bad_range", "");
        }
        return first;
    }

    private static LocalDate day(ConsoleRequest request, String field) {
        return request.date(field).orElseGet(request::today);
    }
}
