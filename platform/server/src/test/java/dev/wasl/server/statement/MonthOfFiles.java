package dev.wasl.server.statement;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One gateway's side of a month: it makes sales through Wasl, and writes its own statement and keeps its own sums. */
final class MonthOfFiles {
    private static final DateTimeFormatter DAY_FIRST =
            DateTimeFormatter.ofPattern("dd-MM-yyyy HH:mm:ss").withZone(Books.CAIRO);

    /** The amount has its sign. */
    private record Row(String type, String id, long amount, long fee, long tax, Instant at) {
        long net() {
            return amount - fee - tax;
        }
    }

    private final String provider;
    private final Books books;
    private final List<Row> unpaid = new ArrayList<>();
    private final List<String> written = new ArrayList<>();
    private final Map<String, Long> ledger = new TreeMap<>();
    private int payouts;

    MonthOfFiles(String provider, Books books) {
        this.provider = provider;
        this.books = books;
    }

    void sell(long amount, boolean partlyRefunded) {
        String payment = books.shop().paid(provider, "amount", amount);
        String id = provider.equals("stripe") ? books.stripeCharge(payment) : books.charge(payment);
        long fee = amount * 275 / 10_000 + 300;
        unpaid.add(new Row("charge", id, amount, fee, provider.equals("paymob") ? fee * 14 / 100 : 0, now()));
        if (partlyRefunded) {
            books.shop().refund(payment, 5000L).expect(202);
            books.shop().hearAll();
            unpaid.add(new Row("refund", id, -5000, 0, 0, now()));
        }
    }

    /** Returns the bank's row for it. Stripe's may fail, and then there is none. */
    String payOut(boolean stripeFails) {
        String reference = "po_" + provider + ++payouts;
        if (!provider.equals("fawry")) {
            unpaid.add(new Row("fee", "txn_fee" + payouts, -1500, 0, 0, now()));
        }
        long amount = unpaid.stream().mapToLong(Row::net).sum();
        unpaid.forEach(row -> written.add(write(row, reference)));
        unpaid.forEach(row -> book(ledger, row));
        unpaid.clear();
        if (!provider.equals("fawry")) {
            written.add(write(new Row("payout", reference, -amount, 0, 0, now()), ""));
        }
        if (stripeFails && provider.equals("stripe")) {
            unpaid.add(new Row("payout_failure", reference, amount, 0, 0, now().plusSeconds(3600)));
            return "";
        }
        ledger.merge("bank:cib", amount, Long::sum);
        return books.rig().today().plusDays(1) + ",Transfer from " + provider + ",," + major(amount) + "\n";
    }

    String file() {
        return switch (provider) {
                    case "stripe" -> ExportsTest.STRIPE_BALANCE;
                    case "fawry" -> ExportsTest.FAWRY;
                    default -> "transaction_id,type,amount,currency,date,fee,vat,payout_id\n";
                }
                + Stream.concat(
                                written.stream(),
                                provider.equals("fawry")
                                        ? Stream.of()
                                        : unpaid.stream().map(row -> write(row, "")))
                        .collect(Collectors.joining("\n"));
    }

    /** As {@link Books#owed} words it. */
    String owed() {
        return provider + " EGP " + known().mapToLong(Row::net).sum() + " "
                + LocalDate.ofInstant(unpaid.get(0).at(), Books.CAIRO) + " 0";
    }

    static Map<String, Long> ledgerOf(Collection<MonthOfFiles> gateways) {
        Map<String, Long> ledger = new TreeMap<>();
        for (MonthOfFiles gateway : gateways) {
            gateway.ledger.forEach((account, amount) -> ledger.merge(account, amount, Long::sum));
            gateway.known().forEach(row -> {
                book(ledger, row);
                ledger.merge("gateways", row.net(), Long::sum);
            });
        }
        return ledger;
    }

    /** Fawry's file has only what it has paid out, so the fees of later sales are not known yet. */
    private Stream<Row> known() {
        return unpaid.stream()
                .map(row ->
                        provider.equals("fawry") ? new Row(row.type(), row.id(), row.amount(), 0, 0, row.at()) : row);
    }

    private static void book(Map<String, Long> ledger, Row row) {
        if (!row.type().equals("payout_failure")) {
            ledger.merge(row.type().equals("fee") ? "fees" : "sales", -row.amount(), Long::sum);
            ledger.merge("fees", row.fee(), Long::sum);
            ledger.merge("fee_tax", row.tax(), Long::sum);
        }
    }

    private String write(Row row, String payout) {
        boolean isFee = row.type().equals("fee");
        List<Object> cells = switch (provider) {
            case "stripe" ->
                List.of(
                        isFee ? row.id() : "txn_" + row.hashCode(),
                        isFee ? "stripe_fee" : row.type(),
                        isFee ? "" : row.id(),
                        major(row.amount()),
                        major(row.fee()),
                        major(row.net()),
                        "egp",
                        row.at(),
                        "",
                        "",
                        payout);
            case "fawry" ->
                List.of(
                        payout,
                        DAY_FIRST.format(now()),
                        DAY_FIRST.format(row.at()),
                        row.id(),
                        major(Math.max(0, row.amount())),
                        major(Math.max(0, -row.amount())),
                        major(row.fee()),
                        major(Math.max(0, row.net())),
                        major(Math.min(0, row.net())));
            default ->
                List.of(
                        row.id(),
                        row.type(),
                        major(row.amount()),
                        "EGP",
                        row.at(),
                        major(row.fee()),
                        major(row.tax()),
                        payout);
        };
        return cells.stream().map(Object::toString).collect(Collectors.joining(","));
    }

    private Instant now() {
        return books.rig().clock().instant();
    }

    private static String major(long minor) {
        return BigDecimal.valueOf(minor, 2).toPlainString();
    }
}
