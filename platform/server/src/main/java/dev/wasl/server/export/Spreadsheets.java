package dev.wasl.server.export;

import static dev.wasl.server.export.Spreadsheet.column;
import static dev.wasl.server.export.Spreadsheet.major;
import static dev.wasl.server.export.Spreadsheet.time;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.ledger.DailyReport;
import dev.wasl.core.ledger.JournalEntries.JournalEntry;
import dev.wasl.core.ledger.Summary;
import dev.wasl.core.ledger.TrialBalances.AccountBalance;
import dev.wasl.core.ledger.Wallets;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.payments.PaymentProceeds.Proceeds;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.core.support.TimeRange;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of each file. Amounts are in major units, and times in the merchant's zone. */
public final class Spreadsheets {
    private static final String TOTAL = "total";

    /** One side of an entry, which is a line in what accounting software imports. */
    private record EntrySide(JournalEntry entry, boolean isDebit) {}

    private Spreadsheets() {}

    /** The totals follow the rows, with {@code total} for their period and then for their provider too. */
    public static Spreadsheet<Summary.Row> summary(Summary summary) {
        return summary(summary.from(), summary.to(), Stream.of(summary));
    }

    public static Spreadsheet<Summary.Row> summary(LocalDate from, LocalDate to, Stream<Summary> merchants) {
        return new Spreadsheet<Summary.Row>(
                "wasl-summary-" + from + "-" + to,
                List.of(
                        column("period", row -> requireNonNullElse(row.period(), TOTAL)),
                        column("provider", row -> requireNonNullElse(row.provider(), TOTAL)),
                        column("currency", Summary.Row::currency),
                        column("gross", row -> major(row.gross(), row.currency())),
                        column("refunds", row -> major(row.refunds(), row.currency())),
                        column("fees", row -> major(row.fees(), row.currency())),
                        column("disputes", row -> major(row.disputes(), row.currency())),
                        column("held", row -> major(row.held(), row.currency())),
                        column("net", row -> major(row.net(), row.currency())),
                        column("fee_tax", row -> major(row.feeTax(), row.currency())),
                        column("payouts", row -> major(row.payouts(), row.currency())),
                        column("simulated", Summary.Row::simulated)),
                merchants
                        .flatMap(summary -> Stream.of(summary.data(), summary.providers(), summary.totals()))
                        .flatMap(List::stream));
    }

    public static Spreadsheet<DailyReport.Row> daily(LocalDate date, Stream<DailyReport> merchants) {
        return new Spreadsheet<DailyReport.Row>(
                "wasl-daily-" + date,
                List.of(
                        column("date", row -> date),
                        column("provider", DailyReport.Row::provider),
                        column("currency", DailyReport.Row::currency),
                        column("gross", row -> major(row.gross(), row.currency())),
                        column("refunds", row -> major(row.refunds(), row.currency())),
                        column("fees", row -> major(row.fees(), row.currency())),
                        column("disputes", row -> major(row.disputes(), row.currency())),
                        column("held", row -> major(row.held(), row.currency())),
                        column("net", row -> major(row.net(), row.currency())),
                        column("simulated", DailyReport.Row::simulated)),
                merchants.flatMap(report -> report.data().stream()));
    }

    public static Spreadsheet<?> trialBalance(List<AccountBalance> balances) {
        return new Spreadsheet<AccountBalance>(
                "wasl-trial-balance",
                List.of(
                        column("account", AccountBalance::account),
                        column("currency", AccountBalance::currency),
                        column("debits", row -> major(row.debits(), row.currency())),
                        column("credits", row -> major(row.credits(), row.currency())),
                        column("balance", row -> major(row.debits() - row.credits(), row.currency()))),
                balances.stream());
    }

    public static Spreadsheet<?> journal(Stream<JournalEntry> entries, ZoneId zone) {
        return new Spreadsheet<EntrySide>(
                "wasl-journal",
                List.of(
                        column("entry", line -> line.entry.id()),
                        column("date", line -> LocalDate.ofInstant(line.entry.occurredAt(), zone)),
                        column("account", line -> line.isDebit ? line.entry.debit() : line.entry.credit()),
                        column(
                                "debit",
                                line -> line.isDebit ? major(line.entry.amount(), line.entry.currency()) : null),
                        column(
                                "credit",
                                line -> line.isDebit ? null : major(line.entry.amount(), line.entry.currency())),
                        column("currency", line -> line.entry.currency()),
                        column("description", line -> line.entry.description()),
                        column("kind", line -> line.entry.kind()),
                        column("order", line -> line.entry.order()),
                        column("payment", line -> line.entry.payment()),
                        column("transaction_id", line -> line.entry.transactionId()),
                        column("booked_at", line -> time(line.entry.bookedAt(), zone))),
                entries.flatMap(entry -> Stream.of(new EntrySide(entry, true), new EntrySide(entry, false))));
    }

    public static Spreadsheet<?> walletStatement(Wallets wallets, Merchant merchant, String wallet, TimeRange range) {
        return new Spreadsheet<Wallets.Line>(
                "wasl-wallet-" + wallet.replaceAll("[^\\w-]", "_"),
                List.of(
                        column("id", Wallets.Line::id),
                        column("time", line -> time(line.createdAt(), merchant.zone())),
                        column("kind", Wallets.Line::kind),
                        column("currency", Wallets.Line::currency),
                        column("amount", line -> major(line.amount(), Currency.getInstance(line.currency()))),
                        column("balance", line -> major(line.balance(), Currency.getInstance(line.currency()))),
                        column("order", Wallets.Line::order),
                        column("payment", Wallets.Line::payment),
                        column("counterparty", Wallets.Line::counterparty),
                        column("reason", Wallets.Line::reason),
                        column("actor", Wallets.Line::actor)),
                StreamedPage.all(page ->
                        StreamedPage.of(wallets.entries(merchant.id(), wallet, range, null, page), line -> line)));
    }

    public static Spreadsheet<?> payments(Stream<Proceeds> payments, LocalDate today, ZoneId zone) {
        return new Spreadsheet<Proceeds>(
                "wasl-payments-" + today,
                List.of(
                        ofPayment("id", PaymentView::id),
                        ofPayment("order", PaymentView::order),
                        ofPayment("created_at", payment -> time(payment.createdAt(), zone)),
                        ofPayment("status", payment -> EnumNames.of(payment.status())),
                        ofPayment("provider", PaymentView::provider),
                        ofPayment("currency", PaymentView::currency),
                        ofPayment("amount", payment -> major(payment.amount(), payment.currency())),
                        ofPayment("amount_paid", payment -> major(payment.amountPaid(), payment.currency())),
                        ofPayment("amount_refunded", payment -> major(payment.amountRefunded(), payment.currency())),
                        ofPayment(
                                "transaction_id",
                                payment -> payment.charges().stream()
                                        .map(PaymentView.ChargeView::transactionId)
                                        .collect(Collectors.joining(" "))),
                        ofPayment("name", payment -> payment.customer().name()),
                        ofPayment("email", payment -> payment.customer().email()),
                        ofPayment("phone", payment -> payment.customer().phone()),
                        ofPayment("paid_at", payment -> time(payment.paidAt(), zone)),
                        ofPayment("gross", payment -> major(grossOf(payment), payment.currency())),
                        column("fee", row -> major(row.fee(), row.feeCurrency())),
                        column("fee_currency", Proceeds::feeCurrency),
                        column("net", row -> major(row.net(), row.feeCurrency())),
                        column("payout", Proceeds::payout)),
                payments);
    }

    private static Spreadsheet.Column<Proceeds> ofPayment(String name, Function<PaymentView, @Nullable Object> cell) {
        return column(name, row -> cell.apply(row.payment()));
    }

    /** As in a summary, it counts a charge whether or not that paid the order. */
    private static long grossOf(PaymentView payment) {
        return payment.charges().stream()
                .filter(charge -> charge.currency().equals(payment.currency()))
                .mapToLong(PaymentView.ChargeView::amount)
                .sum();
    }
}
