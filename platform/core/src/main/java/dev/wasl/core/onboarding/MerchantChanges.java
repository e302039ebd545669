package dev.wasl.core.onboarding;

import static dev.wasl.core.schema.Tables.MERCHANTS;
import static dev.wasl.core.schema.Tables.ORDERS;
import static dev.wasl.core.schema.Tables.STORED_MERCHANTS;

import dev.wasl.core.merchants.Environment;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.schema.tables.records.StoredMerchantsRecord;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.InvalidField;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jooq.DSLContext;

/** Commits changes to stored merchants, each with its line in the activity log. */
public record MerchantChanges(Writer writer, Activity activity, Environment environment) {
    /** Held until the commit, so that versions become visible in their order and no host passes one by. */
    private static final long VERSIONS_LOCK =
            Long.parseUnsignedLong(Hashes.fingerprint("stored merchants").substring(0, 16), 16);

    /** @param repeat whether an earlier request with the same idempotency key made the change */
    public record Saved(String subject, boolean repeat) {}

    /**
     * Empty if the merchant has changed since it was read, so that the change must be made afresh.
     *
     * @param preparation runs before the transaction. It may refuse a repeat, whose first request has had its effect, so a refusal counts only for a new request
     */
    public Optional<Saved> commit(Author author, Supplier<Change> preparation) {
        Function<DSLContext, Optional<String>> work;
        try {
            Change change = preparation.get();
            StoredMerchantsRecord row = StoredMerchantFormat.write(change.after(), environment.encryption());
            work = sql -> save(sql, change, row, author) ? Optional.of(change.subject()) : Optional.empty();
        } catch (InvalidField | Rejection refusal) {
            if (author.idempotency() == null) {
                throw refusal;
            }
            work = sql -> {
                throw refusal;
            };
        }
        return writer.commitAlone(new Once(author, work));
    }

    public static Rejection taken(String id) {
        return new Rejection(Rejection.Code.ALREADY_EXISTS, "the id " + id + " is taken");
    }

    private boolean save(DSLContext sql, Change change, StoredMerchantsRecord row, Author author) {
        StoredMerchant merchant = change.after();
        sql.fetch("select pg_advisory_xact_lock(?)", VERSIONS_LOCK);
        row.setVersion(MerchantStore.version(sql) + 1);
        if (change.logo() != null || merchant.profile().logoType() == null) {
            row.setLogo(change.logo() == null ? null : change.logo().bytes());
        }
        if (merchant.version() == 0) {
            claimId(sql, merchant);
            sql.executeInsert(row);
        } else if (sql.update(STORED_MERCHANTS)
                        .set(row)
                        .where(STORED_MERCHANTS.ID.eq(merchant.id()), STORED_MERCHANTS.VERSION.eq(merchant.version()))
                        .execute()
                == 0) {
            return false;
        }
        activity.append(
                sql,
                merchant.id(),
                new Activity.Actor(author.name(), author.address(), null),
                change.action(),
                change.subject(),
                change.detail());
        return true;
    }

    /** A merchant that has left the file keeps its id, since whoever took it would get its books. */
    private static void claimId(DSLContext sql, StoredMerchant merchant) {
        if (sql.fetchExists(ORDERS, ORDERS.MERCHANT.eq(merchant.id()))
                || sql.insertInto(MERCHANTS, MERCHANTS.ID, MERCHANTS.LIVE)
                                .values(merchant.id(), merchant.live())
                                .onConflictDoNothing()
                                .execute()
                        == 0) {
            throw taken(merchant.id());
        }
    }

    /** Idempotency keys are the author's own, so that no partner can be answered with another's merchant. */
    private record Once(Author author, Function<DSLContext, Optional<String>> work) implements Write<Optional<Saved>> {
        @Override
        public String merchant() {
            return "settings by " + author.name();
        }

        @Override
        public void declare(Locks locks) {
            locks.idempotencyKey(merchant(), caller());
        }

        @Override
        public Optional<Saved> apply(WriteTransaction transaction) {
            return transaction
                    .receiptOf(merchant(), caller())
                    .map(first -> new Saved(first.subject(), true))
                    .or(() -> work.apply(transaction.sql()).map(subject -> {
                        transaction.once(merchant(), caller(), () -> Receipt.of(merchant(), subject));
                        return new Saved(subject, false);
                    }));
        }

        private Caller caller() {
            return new Caller(author.name(), author.idempotency());
        }
    }
}
