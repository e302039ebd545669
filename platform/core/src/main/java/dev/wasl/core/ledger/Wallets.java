package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.WALLETS;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.store.WalletCheckpoint;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Sort;
import dev.wasl.core.support.TimeRange;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import org.jooq.Comparator;
import org.jooq.Field;
import org.jooq.JSON;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads wallets from the ledger alone. A balance is one index probe, however long the wallet's history is. */
public record Wallets(Database database) {
    @Schema(description = "Balances are in minor units by currency. An unknown wallet has none.")
    public record Balances(String wallet, Map<String, Long> balances) {}

    @Schema(description = "The amount is negative for money that left; the balance is after it.")
    public record Line(
            String id,

            @Schema(allowableValues = {"charge", "refund", "dispute", "transfer", "adjustment"})
            String kind,

            long amount,
            @Schema(implementation = Currency.class) String currency,
            long balance,
            @Nullable String payment,
            @Nullable String order,
            @Nullable String provider,

            @Schema(description = "The name of the payment's customer.") @Nullable
            String customer,

            @Schema(description = "The other wallet of a transfer.") @Nullable
            String counterparty,

            @Nullable String reason,

            @Schema(description = "Who made a transfer, an adjustment or a refund.") @Nullable
            String actor,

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

    /** The wallets that have entries and whose names start with the text in either case, by name. */
    public Page<Balances> list(String merchant, String start, Page.Request page) {
        List<Balances> wallets = database.read(sql -> {
            Field<JSON> latest = DSL.field(DSL.select(ENTRIES.WALLET_BALANCES)
                    .from(ENTRIES)
                    .where(ENTRIES.MERCHANT.eq(merchant), ENTRIES.WALLET.eq(WALLETS.NAME))
                    .orderBy(ENTRIES.WALLET_POSITION.desc())
                    .limit(1));
            return sql.select(WALLETS.NAME, latest)
                    .from(WALLETS)
                    .where(
                            WALLETS.MERCHANT.eq(merchant),
                            WALLETS.NAME.startsWithIgnoreCase(start),
                            page.after(WALLETS.NAME),
                            latest.isNotNull())
                    .orderBy(WALLETS.NAME)
                    .limit(page.toFetch())
                    .fetch(row -> new Balances(row.value1(), Codec.loadMap(row.value2(), Long.class)));
        });
        return page.page(wallets, Balances::wallet);
    }

    /** A wallet's statement: the entries that were booked in the range. Without a sort, the oldest comes first. */
    public Page<Line> entries(
            String merchant, String wallet, TimeRange booked, @Nullable Sort sort, Page.Request page) {
        boolean newestFirst = sort == Sort.NEWEST;
        long after = page.afterPlace(newestFirst ? Long.MAX_VALUE : 0);
        List<Line> lines = database.read(sql -> {
            List<EntriesRecord> entries = sql.selectFrom(ENTRIES)
                    .where(
                            ENTRIES.MERCHANT.eq(merchant),
                            ENTRIES.WALLET.eq(wallet),
                            ENTRIES.WALLET_POSITION.compare(newestFirst ? Comparator.LESS : Comparator.GREATER, after),
                            booked.equals(TimeRange.ALL) ? DSL.noCondition() : booked.contains(ENTRIES.BOOKED_AT))
                    .orderBy(newestFirst ? ENTRIES.WALLET_POSITION.desc() : ENTRIES.WALLET_POSITION.asc())
                    .limit(page.toFetch())
                    .fetch();
            EntryOrigins origins = new EntryOrigins(sql, merchant, entries);
            return entries.stream()
                    .map(entry -> lineOf(entry, origins.of(entry)))
                    .toList();
        });
        return page.page(lines, Line::id);
    }

    private static Line lineOf(EntriesRecord entry, EntryOrigins.Origin origin) {
        long balance = WalletCheckpoint.of(entry).balance(Currency.getInstance(entry.getCurrency()));
        return new Line(
                entry.getWalletPosition().toString(),
                entry.getKind(),
                WalletCheckpoint.changeBy(entry),
                entry.getCurrency(),
                balance,
                entry.getPaymentId(),
                origin.order(),
                origin.provider(),
                origin.customer(),
                origin.counterparty(),
                origin.reason(),
                origin.actor(),
                entry.getBookedAt());
    }
}
