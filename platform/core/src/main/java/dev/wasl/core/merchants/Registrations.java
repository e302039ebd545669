package dev.wasl.core.merchants;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.MERCHANTS;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.records.AccountsRecord;
import java.util.Collection;
import java.util.function.IntConsumer;

/** Gives each configured account its row and its {@link Registration}.  */
public final class Registrations {
    private final Database database;
    private volatile IntConsumer onCheckDue = account -> {};

    public Registrations(Database database) {
        this.database = database;
    }

    /** The listener is given an account whose identity check is due. It may run on a request's thread, so it must not block. */
    public void onCheckDue(IntConsumer listener) {
        onCheckDue = listener;
    }

    public Pins pins() {
        return database.read(Pins::read);
    }

    public Pins pins(Collection<String> merchants) {
        return database.read(sql -> Pins.read(sql, merchants));
    }

    /** The claim agrees with the pins. If a running registration has the same one, it is kept, with what its gateway has said. */
    public Registration register(Registration.Claim claim, Pins pins, Collection<Registration> running) {
        AccountsRecord row = pins.account(claim.merchant(), claim.provider(), claim.simulated())
                .orElseGet(() -> insert(claim));
        int account = row.getId();
        Registration registration = running.stream()
                .filter(each -> each.account() == account && each.claim().equals(claim))
                .findFirst()
                .orElseGet(() -> new Registration(database, account, claim, () -> onCheckDue.accept(account)));
        if (row.getUsed() && registration.state() == Registration.State.UNUSED) {
            if (claim.keys() != null && row.getKeysFingerprint() == null) {
                // It was used before fingerprints were stored, so its current keys are trusted.
                registration.pin();
            } else {
                registration.resume(row);
            }
            registration.markKeysAccepted();
        }
        return registration;
    }

    /** The row only gives it an id. Its first use writes the mode and identity that count. */
    private AccountsRecord insert(Registration.Claim claim) {
        AccountsRecord row = database.write(sql -> {
            sql.insertInto(MERCHANTS, MERCHANTS.ID, MERCHANTS.LIVE)
                    .values(claim.merchant(), claim.live())
                    .onConflictDoNothing()
                    .execute();
            sql.insertInto(ACCOUNTS, ACCOUNTS.MERCHANT, ACCOUNTS.PROVIDER, ACCOUNTS.SIMULATED, ACCOUNTS.IDENTITY)
                    .values(claim.merchant(), claim.provider(), claim.simulated(), claim.identity())
                    .onConflictDoNothing()
                    .execute();
            return sql.fetchSingle(
                    ACCOUNTS,
                    ACCOUNTS.MERCHANT.eq(claim.merchant()),
                    ACCOUNTS.PROVIDER.eq(claim.provider()),
                    ACCOUNTS.SIMULATED.eq(claim.simulated()));
        });
        // If another host has used it since the pins were read, this host's own first use will compare them.
        row.setUsed(false);
        return row;
    }
}
