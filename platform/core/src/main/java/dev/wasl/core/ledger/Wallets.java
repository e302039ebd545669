package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import dev.wasl.core.request.Page;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Map;

/** Reads wallets from the ledger alone. A balance is one index probe, however long the wallet's history is. */
public final class Wallets {
    public record Balances(String wallet, Map<String, Long> balances) {}

    /** The id is its place in the wallet. The amount is negative for money that left; the balance is after it. */
    public record Line(
            String id, String kind, long amount, String currency, long balance, String payment, Instant createdAt) {}

    private final Database database;

    public Wallets(Database database) {
        this.database = database;
    }

    public Balances balances(String merchant, String wallet) {
        Checkpoint latest = database.read(sql -> sql.selectFrom(ENTRIES)
                .where(ENTRIES.MERCHANT.eq(merchant), ENTRIES.WALLET.eq(wallet))
                .orderBy(ENTRIES.WALLET_POSITION.desc())
                .limit(1)
                .fetchOptional(Checkpoint::of)
                .orElse(Checkpoint.EMPTY));
        return new Balances(wallet, latest.balances());
    }

    public Page<Line> entries(String merchant, String wallet, Page.Request page) {
        String after = requireNonNullElse(page.after(), "0");
        if (!after.matches("\\d{1,18}")) {
            throw page.unknownCursor();
        }
        List<Line> lines = database.read(sql -> sql.selectFrom(ENTRIES)
                .where(
                        ENTRIES.MERCHANT.eq(merchant),
                        ENTRIES.WALLET.eq(wallet),
                        ENTRIES.WALLET_POSITION.gt(Long.parseLong(after)))
                .orderBy(ENTRIES.WALLET_POSITION)
                .limit(page.toFetch())
                .fetch(Wallets::lineOf));
        return page.page(lines, Line::id);
    }

    public static Line lineOf(EntriesRecord entry) {
        long balance = Checkpoint.of(entry).balance(Currency.getInstance(entry.getCurrency()));
        return new Line(
                entry.getWalletPosition().toString(),
                entry.getKind(),
                Checkpoint.changeBy(entry),
                entry.getCurrency(),
                balance,
                entry.getPaymentId(),
                entry.getBookedAt());
    }
}
