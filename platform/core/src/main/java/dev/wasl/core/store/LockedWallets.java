package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.WALLETS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.BatchStatement;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.util.Currency;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import org.jooq.impl.DSL;

/** The wallets that a batch holds, with their balances as its entries so far have left them. */
final class LockedWallets {
    /** The update never happens, but it locks the row that is there. */
    private static final BatchStatement<LockKey> LOCK = BatchStatement.insert(
            WALLETS,
            LockKey.columns(WALLETS.MERCHANT, WALLETS.NAME),
            insert -> insert.onConflict(WALLETS.MERCHANT, WALLETS.NAME)
                    .doUpdate()
                    .set(WALLETS.NAME, DSL.excluded(WALLETS.NAME))
                    .where(DSL.falseCondition()));

    private static final KeyedQuery<LockKey, EntriesRecord> LAST_ENTRY = KeyedQuery.find(
            ENTRIES,
            LockKey.columns(ENTRIES.MERCHANT, ENTRIES.WALLET),
            select -> select.orderBy(ENTRIES.WALLET_POSITION.desc()).limit(1));

    private final Map<LockKey, WalletCheckpoint> checkpoints = new HashMap<>();

    LockedWallets(Pipeline pipeline, SortedSet<LockKey> names) {
        names.forEach(name -> checkpoints.put(name, WalletCheckpoint.EMPTY));

        Writes locks = new Writes();
        locks.add(LOCK, names);
        pipeline.write(locks)
                .read(
                        LAST_ENTRY,
                        names,
                        last -> checkpoints.put(
                                new LockKey(last.getMerchant(), last.getWallet()), WalletCheckpoint.of(last)));
    }

    long balance(LockKey wallet, Currency currency) {
        return checkpoint(wallet).balance(currency);
    }

    /** Gives an entry that touches a wallet its place there. */
    void post(EntriesRecord entry) {
        LockKey wallet = new LockKey(entry.getMerchant(), entry.getWallet());
        WalletCheckpoint next = checkpoint(wallet).after(entry);
        checkpoints.put(wallet, next);
        entry.setWalletPosition(next.position());
        entry.setWalletBalances(Codec.store(next.balances()));
    }

    /** Only a refund or chargeback that starts at the gateway can take more than a wallet holds. */
    Optional<NewCase> overdraft(EntriesRecord entry) {
        if (entry.getWallet() == null || WalletCheckpoint.changeBy(entry) > 0) {
            return Optional.empty();
        }
        Currency currency = Currency.getInstance(entry.getCurrency());
        long owed = -balance(new LockKey(entry.getMerchant(), entry.getWallet()), currency);
        if (owed <= 0) {
            return Optional.empty();
        }
        Money amount = new Money(Math.min(owed, Money.MAX), currency);
        Message summary = Message.of(
                "negative_wallet",
                "The gateway took back money that wallet {0} had spent. It now owes {1}.",
                entry.getWallet(),
                amount);
        return Optional.of(new NewCase(
                Case.Kind.NEGATIVE_WALLET,
                entry.getWallet(),
                summary,
                entry.getPaymentId() == null ? null : new PaymentId(entry.getPaymentId()),
                amount,
                false));
    }

    private WalletCheckpoint checkpoint(LockKey wallet) {
        return requireNonNull(checkpoints.get(wallet), "the wallet is not locked");
    }
}
