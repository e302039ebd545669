package dev.wasl.core.operators;

import static dev.wasl.core.schema.Tables.LOGIN_ATTEMPTS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.schema.tables.records.LoginAttemptsRecord;
import dev.wasl.core.support.Hashes;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.jooq.DSLContext;

/**
 * Limits guessing. An attempt is counted before its password or code is checked, so that attempts made at once cannot pass the
 * limit. A refused one counts for nothing, so one address cannot lock an operator out everywhere.
 */
public record LoginAttempts(Database database, Environment environment) {
    public static final Duration WINDOW = Duration.ofMinutes(15);

    private static final long LOCK = 0x7761736c6c6f6769L;
    private static final int MAX_PER_NAME_AND_ADDRESS = 5;
    private static final int MAX_PER_ADDRESS = 30;
    private static final int MAX_PER_NAME = 50;

    private static final int MAX_CODES = 5;

    /** The most attempts in a window, by the hash of what is counted. */
    public record Limits(Map<String, Integer> byKey) {
        public static Limits ofPassword(String name, String address) {
            return new Limits(Map.of(
                    Hashes.fingerprint("both " + address + " " + name),
                    MAX_PER_NAME_AND_ADDRESS,
                    Hashes.fingerprint("address " + address),
                    MAX_PER_ADDRESS,
                    Hashes.fingerprint("name " + name),
                    MAX_PER_NAME));
        }

        /** From all addresses together: a code is short, and only one who has the password can try it. */
        public static Limits ofCode(String operator) {
            return new Limits(Map.of(Hashes.fingerprint("code " + operator), MAX_CODES));
        }
    }

    /** Whether the guess may be checked. */
    public boolean tryAcquire(Limits allowed) {
        Map<String, Integer> limits = allowed.byKey();
        Instant now = environment.now();
        return locked(sql -> {
            sql.deleteFrom(LOGIN_ATTEMPTS)
                    .where(LOGIN_ATTEMPTS.SINCE.le(now.minus(WINDOW)))
                    .execute();
            if (sql.fetch(LOGIN_ATTEMPTS, LOGIN_ATTEMPTS.KEY.in(limits.keySet())).stream()
                    .anyMatch(row -> row.getAttempts() >= requireNonNull(limits.get(row.getKey())))) {
                return false;
            }
            limits.keySet()
                    .forEach(key -> sql.insertInto(LOGIN_ATTEMPTS)
                            .set(new LoginAttemptsRecord()
                                    .setKey(key)
                                    .setAttempts(1)
                                    .setSince(now))
                            .onDuplicateKeyUpdate()
                            .set(LOGIN_ATTEMPTS.ATTEMPTS, LOGIN_ATTEMPTS.ATTEMPTS.plus(1))
                            .execute());
            return true;
        });
    }

    /** A successful login does not count towards the limits. */
    public void release(Limits limits) {
        locked(sql -> sql.update(LOGIN_ATTEMPTS)
                .set(LOGIN_ATTEMPTS.ATTEMPTS, LOGIN_ATTEMPTS.ATTEMPTS.minus(1))
                .where(LOGIN_ATTEMPTS.KEY.in(limits.byKey().keySet()), LOGIN_ATTEMPTS.ATTEMPTS.gt(0))
                .execute());
    }

    private <T> T locked(Function<DSLContext, T> work) {
        return database.write(sql -> {
            sql.execute("select pg_advisory_xact_lock(?)", LOCK);
            return work.apply(sql);
        });
    }
}
