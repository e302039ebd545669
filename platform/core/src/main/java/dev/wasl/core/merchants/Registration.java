package dev.wasl.core.merchants;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.MERCHANTS;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.records.AccountsRecord;
import dev.wasl.core.support.Rejection;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Tracks whether the gateway account in this host's configuration is the one whose money the ledger holds. The stored
 * row decides, under a lock, so hosts with conflicting files cannot both succeed. The result is then kept in memory.
 */
public final class Registration {
    /**
     * What the configuration says.
     *
     * @param keys the fingerprint of its credentials, or null if there is no gateway to ask whose they are
     */
    public record Claim(
            String merchant,
            boolean live,
            String provider,
            boolean simulated,
            String identity,
            @Nullable String keys) {}

    public enum State {
        /** Nothing is stored for it, so it may still become any account. */
        UNUSED,
        /** It serves, but its keys have not worked yet, so there is no point in asking whose they are. */
        UNTRIED,
        /** It serves, and its gateway has yet to say who it is. */
        UNIDENTIFIED,
        CONFIRMED,
        /** Its keys have changed, and nothing is booked or sent until the gateway has said whose they are. */
        UNCONFIRMED,
        REJECTED
    }

    private final Database database;
    private final int account;
    private final Claim claim;
    private final Runnable onCheckDue;
    private volatile State state = State.UNUSED;
    private volatile @Nullable String problem;

    Registration(Database database, int account, Claim claim, Runnable onCheckDue) {
        this.database = database;
        this.account = account;
        this.claim = claim;
        this.onCheckDue = onCheckDue;
    }

    public int account() {
        return account;
    }

    Claim claim() {
        return claim;
    }

    public State state() {
        return state;
    }

    /** Whether its gateway should be asked whose keys it has. */
    public boolean needsCheck() {
        State now = state;
        return now == State.UNIDENTIFIED || now == State.UNCONFIRMED;
    }

    public boolean isHeld() {
        State now = state;
        return now == State.UNCONFIRMED || now == State.REJECTED;
    }

    /** Why it is held, once that needs a person. It continues a sentence that starts with the account. */
    public Optional<String> problem() {
        return isHeld() ? Optional.ofNullable(problem) : Optional.empty();
    }

    /** Comes before a payment is stored. With unconfirmed keys that is safe, since its calls wait. */
    public void admitPayment() {
        if (state == State.UNUSED) {
            pin();
        }
        refuseIf(state == State.REJECTED);
    }

    /** Comes before a notice is stored. */
    public void admitNotice() {
        admitPayment();
        refuseIf(isHeld());
        markKeysAccepted();
    }

    /** The gateway has accepted a call or signed a notice. */
    public void markKeysAccepted() {
        if (state == State.UNTRIED && advance()) {
            onCheckDue.run();
        }
    }

    private synchronized boolean advance() {
        boolean first = state == State.UNTRIED;
        state = first ? State.UNIDENTIFIED : state;
        return first;
    }

    private void refuseIf(boolean held) {
        if (held) {
            throw new Rejection(
                    Rejection.Code.OVERLOADED, "the " + claim.provider() + " account is held back just now");
        }
    }

    /** Fixes the mode and the identity, unless use has fixed them already, and compares them with the claim. */
    void pin() {
        Optional<AccountsRecord> pinned = database.write(this::pin);
        if (pinned.isPresent()) {
            resume(pinned.get());
        } else {
            reject("was first used with another mode or identity");
        }
        if (isHeld()) {
            onCheckDue.run();
        }
    }

    private Optional<AccountsRecord> pin(DSLContext sql) {
        boolean live = sql.selectFrom(MERCHANTS)
                .where(MERCHANTS.ID.eq(claim.merchant()))
                .forUpdate()
                .fetchSingle(MERCHANTS.LIVE);
        AccountsRecord row = lock(sql);
        boolean otherMode = live != claim.live()
                && sql.fetchExists(ACCOUNTS, ACCOUNTS.MERCHANT.eq(claim.merchant()), ACCOUNTS.USED.isTrue());
        if (otherMode
                || (row.getUsed() && !claim.simulated() && !row.getIdentity().equals(claim.identity()))) {
            return Optional.empty();
        }
        row.setUsed(true);
        row.setIdentity(claim.identity());
        if (row.getKeysFingerprint() == null) {
            row.setKeysFingerprint(claim.keys());
        }
        sql.executeUpdate(row);
        sql.update(MERCHANTS)
                .set(MERCHANTS.LIVE, claim.live())
                .where(MERCHANTS.ID.eq(claim.merchant()))
                .execute();
        return Optional.of(row);
    }

    /** Sets the state from the row of a used account whose mode and identity match the claim. */
    synchronized void resume(AccountsRecord row) {
        if (state != State.UNUSED) {
            return;
        }
        if (claim.keys() == null) {
            state = State.CONFIRMED;
        } else if (!claim.keys().equals(row.getKeysFingerprint())) {
            state = State.UNCONFIRMED;
        } else {
            state = row.getGatewayId() == null ? State.UNTRIED : State.CONFIRMED;
        }
    }

    /** Whether a stored id exists that the gateway's answer can be compared with. */
    public boolean hasGatewayId() {
        return database.read(
                sql -> sql.fetchExists(ACCOUNTS, ACCOUNTS.ID.eq(account), ACCOUNTS.GATEWAY_ID.isNotNull()));
    }

    /** Records which account the gateway says that the keys belong to. Empty means that it does not tell. */
    public void identified(Optional<String> gatewayId) {
        Optional<String> mismatch = database.write(sql -> {
            AccountsRecord row = lock(sql);
            Optional<String> wrong = gatewayId.flatMap(id -> mismatch(row, id));
            if (wrong.isEmpty()) {
                gatewayId.ifPresent(row::setGatewayId);
                row.setKeysFingerprint(claim.keys());
                sql.executeUpdate(row);
            }
            return wrong;
        });
        mismatch.ifPresentOrElse(this::reject, () -> state = State.CONFIRMED);
    }

    public static Optional<String> mismatch(AccountsRecord row, String gatewayId) {
        return Optional.ofNullable(row.getGatewayId())
                .filter(first -> !first.equals(gatewayId))
                .map(first -> "has the keys of the account " + gatewayId + ", but was " + first
                        + " at first use and cannot become another; add an account with another name");
    }

    public void markUnconfirmed(String reason) {
        problem = "has new keys that the gateway has not confirmed: " + reason;
    }

    private synchronized void reject(String reason) {
        problem = reason;
        state = State.REJECTED;
    }

    private AccountsRecord lock(DSLContext sql) {
        return sql.selectFrom(ACCOUNTS)
                .where(ACCOUNTS.ID.eq(account))
                .forUpdate()
                .fetchSingle();
    }
}
