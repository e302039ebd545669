package dev.wasl.core.cards;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.PAYMENT_METHODS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.Database;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.SharedRead;
import dev.wasl.core.schema.tables.records.AccountsRecord;
import dev.wasl.core.schema.tables.records.PaymentMethodsRecord;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.DSLContext;

/**
 * Reads a card with its account. Each charge does that twice, and in a rush of them a connection for each would leave the
 * writer waiting behind hundreds of threads.
 */
final class CardReader {
    record Row(PaymentMethodsRecord card, AccountsRecord account) {}

    private record Key(String merchant, String id) {}

    private static final Columns<Key> BY_ID =
            Columns.of(PAYMENT_METHODS.MERCHANT, Key::merchant).and(PAYMENT_METHODS.ID, Key::id);
    private static final KeyedQuery<Key, PaymentMethodsRecord> CARDS = KeyedQuery.find(PAYMENT_METHODS, BY_ID);
    private static final KeyedQuery<Integer, AccountsRecord> THEIR_ACCOUNTS = KeyedQuery.find(
                    ACCOUNTS, Columns.of(ACCOUNTS.ID, (Integer id) -> id))
            .only(ACCOUNTS.ID, ACCOUNTS.PROVIDER, ACCOUNTS.REFERENCE_SALT);

    private final SharedRead<Key, Row> rows;

    CardReader(Database database) {
        rows = new SharedRead<>(ids -> database.read(sql -> read(sql, ids)));
    }

    /** Removed ones too. */
    Optional<Row> find(String merchant, String id) {
        return rows.find(new Key(merchant, id));
    }

    private static Map<Key, Row> read(DSLContext sql, Set<Key> ids) {
        List<PaymentMethodsRecord> cards = CARDS.fetch(sql, ids);
        Map<Integer, AccountsRecord> accounts =
                THEIR_ACCOUNTS
                        .fetch(
                                sql,
                                cards.stream()
                                        .map(PaymentMethodsRecord::getAccountId)
                                        .collect(Collectors.toSet()))
                        .stream()
                        .collect(Collectors.toMap(AccountsRecord::getId, account -> account));
        return cards.stream()
                .collect(Collectors.toMap(
                        card -> new Key(card.getMerchant(), card.getId()),
                        card -> new Row(card, requireNonNull(accounts.get(card.getAccountId())))));
    }
}
