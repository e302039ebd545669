package dev.wasl.core.merchants;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.MERCHANTS;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.records.AccountsRecord;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Gives each configured account its row and its {@link Registration}. Only one thread at a time may use it. */
public final class Registrations {
    private final Database database;
    private final Map<Registration.Claim, Registration> current = new HashMap<>();
    private volatile Runnable onCheckDue = () -> {};

    public Registrations(Database database) {
        this.database = database;
    }

    /** The listener is called when an identity check is due. It may run on a request's thread, so it must not block. */
    public void onCheckDue(Runnable listener) {
        onCheckDue = listener;
    }

    public Pins pins() {
        return database.read(Pins::read);
    }

    /** The claims agree with the pins. One that is unchanged since the last call keeps what its gateway has said. */
    public Map<Registration.Claim, Registration> register(Collection<Registration.Claim> claims, Pins pins) {
        Map<Registration.Claim, Registration> next = new HashMap<>();
        for (Registration.Claim claim : claims) {
            AccountsRecord row = pins.account(claim.merchant(), claim.provider(), claim.simulated())
                    .orElseGet(() -> insert(claim));
            Registration registration =
                    current.getOrDefault(claim, new Registration(database, row.getId(), claim, () -> onCheckDue.run()));
            if (row.getUsed() && registration.state() == Registration.State.UNUSED) {
                if (claim.keys() != null && row.getKeysFingerprint() == null) {
                    // It was used before fingerprints were stored, so its current keys are trusted.
                    registration.pin();
                } else {
                    registration.resume(row);
                }
                registration.markKeysAccepted();
            }
            next.put(claim, registration);
        }
        current.clear();
        current.putAll(next);
        return next;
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
