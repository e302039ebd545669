package dev.wasl.core.write;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.WALLETS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Query;
import dev.wasl.core.database.Writes;
import dev.wasl.core.ledger.Checkpoint;
import dev.wasl.core.order.Intent;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.WalletsRecord;
import dev.wasl.core.text.Codec;
import dev.wasl.spi.Money;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The wallets that a batch holds, with their balances as its entries so far have left them. */
final class LockedWallets {
    private final Map<Name, Checkpoint> checkpoints = new HashMap<>();

    LockedWallets(Pipeline pipeline, Stream<Map.Entry<String, Intent>> paymentsByMerchant) {
        SortedSet<Name> names = new TreeSet<>();
        paymentsByMerchant.forEach(payment -> Stream.of(
                        payment.getValue().payingWallet(),
                        payment.getValue().terms().wallet())
                .filter(Objects::nonNull)
                .forEach(wallet -> names.add(new Name(payment.getKey(), wallet))));
        names.forEach(name -> checkpoints.put(name, Checkpoint.EMPTY));
        // The update never happens, but it locks the row that is there.
        List<WalletsRecord> rows = names.stream()
                .map(name -> new WalletsRecord(name.merchant(), name.name()))
                .toList();
        Writes locks = new Writes();
        locks.insert(WALLETS, rows, " on conflict (merchant, name) do update set name = excluded.name where false");
        pipeline.write(locks)
                .read(
                        Query.find(
                                ENTRIES,
                                List.of(ENTRIES.MERCHANT, ENTRIES.WALLET),
                                Name.keys(names),
                                "order by t.wallet_position desc limit 1"),
                        last -> checkpoints.put(new Name(last.getMerchant(), last.getWallet()), Checkpoint.of(last)));
    }

    long balance(Name wallet, Currency currency) {
        return checkpoint(wallet).balance(currency);
    }

    /** Gives an entry that touches a wallet its place there. */
    void post(EntriesRecord entry) {
        Name wallet = new Name(entry.getMerchant(), entry.getWallet());
        Checkpoint next = checkpoint(wallet).after(entry);
        checkpoints.put(wallet, next);
        entry.setWalletPosition(next.position());
        entry.setWalletBalances(Codec.store(next.balances()));
    }

    /** Only a refund or chargeback that starts at the gateway can take more than a wallet holds. */
    Optional<Incident> overdraft(EntriesRecord entry) {
        if (entry.getWallet() == null || Checkpoint.changeBy(entry) > 0) {
            return Optional.empty();
        }
        Currency currency = Currency.getInstance(entry.getCurrency());
        long owed = -balance(new Name(entry.getMerchant(), entry.getWallet()), currency);
        if (owed <= 0) {
            return Optional.empty();
        }
        Money amount = new Money(Math.min(owed, Money.MAX), currency);
        String summary = "The gateway took back money that wallet " + entry.getWallet() + " had spent. It now owes "
                + amount + ".";
        return Optional.of(new Incident(
                Case.Kind.NEGATIVE_WALLET, entry.getWallet(), summary, entry.getPaymentId(), amount, false));
    }

    private Checkpoint checkpoint(Name wallet) {
        return requireNonNull(checkpoints.get(wallet), "the wallet is not locked");
    }
}
