package dev.wasl.core.store;

import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.support.Codec;
import java.util.Collections;
import java.util.Currency;
import java.util.Map;
import java.util.TreeMap;

/** A wallet after its first {@code position} entries: minor units by currency code. */
public record WalletCheckpoint(long position, Map<String, Long> balances) {
    public static final WalletCheckpoint EMPTY = new WalletCheckpoint(0, Map.of());

    public static WalletCheckpoint of(EntriesRecord entry) {
        return new WalletCheckpoint(entry.getWalletPosition(), Codec.loadMap(entry.getWalletBalances(), Long.class));
    }

    public long balance(Currency currency) {
        return balances.getOrDefault(currency.getCurrencyCode(), 0L);
    }

    /** By how much an entry makes its wallet grow. */
    public static long changeBy(EntriesRecord entry) {
        return LedgerAccount.walletOf(entry.getCredit()).isPresent() ? entry.getAmount() : -entry.getAmount();
    }

    public WalletCheckpoint after(EntriesRecord entry) {
        Map<String, Long> next = new TreeMap<>(balances);
        next.merge(entry.getCurrency(), changeBy(entry), Math::addExact);
        return new WalletCheckpoint(position + 1, Collections.unmodifiableMap(next));
    }
}
