package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.WALLETS;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.store.WalletCheckpoint;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Page;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import org.jooq.Comparator;
import org.jooq.Field;
import org.jooq.JSON;
import org.jooq.impl.DSL;

/** Reads wallets from the ledger alone. A balance is one index probe, however long the wallet's history is. */
public record Wallets(Database database) {
    @Schema(description = "Balances are in minor units by currency. An unknown wallet has none.")
    public record Balances(String wallet, Map<String, Long> balances) {}

    @Schema(description = "The amount is negative for money that left; the balance is after it.")
    public record Line(
            String id,

            @Schema(allowableValues = {"charge", "refund", "dispute"})
            String kind,

            long amount,
            @Schema(implementation = Currency.class) String currency,
            long balance,
            String payment,
            Instant createdAt) {}

    public Balances balances(String merchant, String wallet) {
        WalletCheckpoint latest = database.read(sql -> sql.selectFrom(ENTRIES)
                .where(ENTRIES.MERCHANT.eq(merchant), ENTRIES.WALLET.eq(wallet))
                .orderBy(ENTRIES.WALLET_POSITION.desc())
                .limit(1)
                .fetchOptional(WalletCheckpoint::of)
                .orElse(WalletCheckpoint.EMPTY));
        return new Balances(wallet, latest.balances());
    }

    /** The wallets whose names start with the text, by name. */
    public Page<Balances> list(String merchant, String start, Page.Request page) {
        List<Balances> wallets = database.read(sql -> {
            Field<JSON> latest = DSL.field(DSL.select(ENTRIES.WALLET_BALANCES)
                    .from(ENTRIES)
                    .where(ENTRIES.MERCHANT.eq(merchant), ENTRIES.WALLET.eq(WALLETS.NAME))
                    .orderBy(ENTRIES.WALLET_POSITION.desc())
                    .limit(1));
            return sql.select(WALLETS.NAME, latest)
                    .from(WALLETS)
                    .where(WALLETS.MERCHANT.eq(merchant), WALLETS.NAME.startsWith(start), page.after(WALLETS.NAME))
                    .orderBy(WALLETS.NAME)
                    .limit(page.toFetch())
                    .fetch(row -> new Balances(
                            row.value1(), row.value2() == null ? Map.of() : Codec.loadMap(row.value2(), Long.class)));
        });
        return page.page(wallets, Balances::wallet);
    }

    public Page<Line> entries(String merchant, String wallet, Page.Request page) {
        return entries(merchant, wallet, page, false);
    }

    public Page<Line> newestEntries(String merchant, String wallet, Page.Request page) {
        return entries(merchant, wallet, page, true);
    }

    private Page<Line> entries(String merchant, String wallet, Page.Request page, boolean newestFirst) {
        long after = page.afterPlace(newestFirst ? Long.MAX_VALUE : 0);
        List<Line> lines = database.read(sql -> sql.selectFrom(ENTRIES)
                .where(
                        ENTRIES.MERCHANT.eq(merchant),
                        ENTRIES.WALLET.eq(wallet),
                        ENTRIES.WALLET_POSITION.compare(newestFirst ? Comparator.LESS : Comparator.GREATER, after))
                .orderBy(newestFirst ? ENTRIES.WALLET_POSITION.desc() : ENTRIES.WALLET_POSITION.asc())
                .limit(page.toFetch())
                .fetch(Wallets::lineOf));
        return page.page(lines, Line::id);
    }

    private static Line lineOf(EntriesRecord entry) {
        long balance = WalletCheckpoint.of(entry).balance(Currency.getInstance(entry.getCurrency()));
        return new Line(
                entry.getWalletPosition().toString(),
                entry.getKind(),
                WalletCheckpoint.changeBy(entry),
                entry.getCurrency(),
                balance,
                entry.getPaymentId(),
                entry.getBookedAt());
    }
}
