package dev.wasl.server.api;

import static dev.wasl.server.api.Access.READ;
import static dev.wasl.server.api.Route.Option.ACROSS_MERCHANTS;
import static dev.wasl.server.api.Route.Option.SPREADSHEET;
import static dev.wasl.server.api.Route.Option.TEXT;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.ledger.ActiveMerchants;
import dev.wasl.core.ledger.DailyReport;
import dev.wasl.core.ledger.DailyReports;
import dev.wasl.core.ledger.JournalEntries;
import dev.wasl.core.ledger.Summaries;
import dev.wasl.core.ledger.Summary;
import dev.wasl.core.ledger.TrialBalances;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.core.support.TimeRange;
import dev.wasl.server.api.Route.Query;
import dev.wasl.server.api.Route.Response;
import dev.wasl.server.export.PlainTextJournal;
import dev.wasl.server.export.Spreadsheets;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Route.Tag("Reports")
public record ReportRoutes(
        ActiveMerchants activeMerchants,
        DailyReports dailyReports,
        Summaries summaries,
        TrialBalances trialBalances,
        JournalEntries journal) {
    record DayQuery(LocalDate date, @Nullable ReportFormat format) {}

    record SummaryQuery(
            LocalDate from,
            @Schema(description = "It is included.") LocalDate to,
            @Schema(description = "By default, `day`.") Summary.@Nullable By by,
            @Nullable String provider,
            @Nullable ReportFormat format) {}

    record BalanceQuery(
            @Schema(
                    description =
                            "An RFC 3339 time, or a date, whose whole day is included. By default, every entry counts.")
            @Nullable
            String at,

            @Schema(description = "`total` gives one row for all wallets. By default, each has its own.")
            TrialBalances.@Nullable WalletRows wallets,

            @Nullable ReportFormat format) {}

    record JournalQuery(
            @Schema(description = "A date in the merchant's time zone, or an RFC 3339 time.") @Nullable
            String from,

            @Schema(description = "A date, which is included, or a time, which is not.") @Nullable
            String to,

            @Nullable JournalFormat format) {}

    enum JournalFormat {
        JSON,
        CSV,
        XLSX,
        HLEDGER
    }

    @Route(
            value = "GET /reports/daily",
            summary = "Sum a day's money",
            access = READ,
            options = {SPREADSHEET, ACROSS_MERCHANTS})
    Response<DailyReport> getDailyReport(ApiRequest request, @Query DayQuery query, Page.Request page) {
        LocalDate date = query.date();
        if (!request.isAcrossMerchants()) {
            DailyReport report = dailyReports.of(request.merchant(), date);
            return ReportFormat.answer(
                    request, query.format(), () -> report, () -> Spreadsheets.daily(date, Stream.of(report)));
        }
        Function<Page.Request, Page<Merchant>> merchants =
                each -> activeMerchants.ofPartner(request.partner().id(), date, date, each);
        Function<Merchant, DailyReport> report = merchant -> dailyReports.of(merchant, date);
        return ReportFormat.answer(
                request,
                query.format(),
                () -> DailyReport.across(date, merchants.apply(page).map(report)),
                () -> Spreadsheets.daily(date, all(merchants, report))
                        .withFirstColumn("merchant", DailyReport.Row::merchant));
    }

    @Route(
            value = "GET /reports/summary",
            summary = "Sum a range of days, by day or month and by provider",
            access = READ,
            options = {SPREADSHEET, ACROSS_MERCHANTS})
    Response<Summary> getSummary(ApiRequest request, @Query SummaryQuery query, Page.Request page) {
        LocalDate from = query.from();
        LocalDate to = query.to();
        Function<Merchant, Summary> report = merchant ->
                summaries.of(merchant, from, to, requireNonNullElse(query.by(), Summary.By.DAY), query.provider());
        if (!request.isAcrossMerchants()) {
            Summary summary = report.apply(request.merchant());
            return ReportFormat.answer(request, query.format(), () -> summary, () -> Spreadsheets.summary(summary));
        }
        Function<Page.Request, Page<Merchant>> merchants =
                each -> activeMerchants.ofPartner(request.partner().id(), from, to, each);
        return ReportFormat.answer(
                request,
                query.format(),
                () -> Summary.across(from, to, merchants.apply(page).map(report)),
                () -> Spreadsheets.summary(from, to, all(merchants, report))
                        .withFirstColumn("merchant", Summary.Row::merchant));
    }

    /** Each merchant's report is made only as the file reaches it. */
    private static <T> Stream<T> all(Function<Page.Request, Page<Merchant>> merchants, Function<Merchant, T> report) {
        return StreamedPage.all(page -> StreamedPage.of(merchants.apply(page), report));
    }

    @Route(
            value = "GET /ledger/balances",
            summary = "Get the trial balance, whole",
            access = READ,
            options = SPREADSHEET)
    Response<Page<TrialBalances.AccountBalance>> getTrialBalance(ApiRequest request, @Query BalanceQuery query) {
        List<TrialBalances.AccountBalance> balances = trialBalances.until(
                request.merchant(),
                TimeRange.until("at", query.at(), request.merchant().zone()).to(),
                requireNonNullElse(query.wallets(), TrialBalances.WalletRows.EACH));
        return ReportFormat.answer(
                request, query.format(), () -> new Page<>(balances, null), () -> Spreadsheets.trialBalance(balances));
    }

    @Route(
            value = "GET /ledger/entries",
            summary = "List the journal, or download it",
            access = READ,
            options = {SPREADSHEET, TEXT})
    Response<Page<JournalEntries.JournalEntry>> listJournalEntries(
            ApiRequest request, @Query JournalQuery query, Page.Request page) {
        ZoneId zone = request.merchant().zone();
        TimeRange range = TimeRange.parse(query.from(), query.to(), zone);
        if (query.format() == JournalFormat.HLEDGER) {
            ReportFormat.refusePaging(request);
            return status -> PlainTextJournal.send(request.http(), journal.all(request.merchantId(), range), zone);
        }
        return ReportFormat.answer(
                request,
                query.format() == null
                        ? null
                        : ReportFormat.valueOf(query.format().name()),
                () -> journal.list(request.merchantId(), range, page),
                () -> Spreadsheets.journal(journal.all(request.merchantId(), range), zone));
    }
}
