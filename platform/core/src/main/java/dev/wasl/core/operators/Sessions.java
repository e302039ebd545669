package dev.wasl.core.operators;

import static dev.wasl.core.schema.Tables.OPERATOR_SESSIONS;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.schema.tables.records.OperatorSessionsRecord;
import dev.wasl.core.support.Hashes;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/** A session belongs to a credential: text that changes whenever its operator's name or password does. */
public record Sessions(Database database, Environment environment) {
    private static final Duration MAX_AGE = Duration.ofHours(12);
    private static final Duration MAX_IDLE = Duration.ofHours(2);

    /** Recording every request would make each page wait for the disk. */
    private static final Duration TOUCH_INTERVAL = Duration.ofMinutes(1);

    /** Returns the session's secret token. */
    public String open(String credential) {
        String token = environment.ids().token();
        Instant now = environment.now();
        database.write(sql -> {
            sql.deleteFrom(OPERATOR_SESSIONS).where(DSL.not(alive(now))).execute();
            return sql.executeInsert(new OperatorSessionsRecord()
                    .setTokenHash(Hashes.sha256(token))
                    .setCredential(credential)
                    .setOpenedAt(now)
                    .setSeenAt(now));
        });
        return token;
    }

    public Optional<String> credentialOf(String token) {
        return credentialOf(token, MAX_AGE);
    }

    /** Of a session that was opened within the time. */
    public Optional<String> credentialOf(String token, Duration within) {
        Instant now = environment.now();
        Condition own = OPERATOR_SESSIONS.TOKEN_HASH.eq(Hashes.sha256(token));
        Optional<OperatorSessionsRecord> session = database.read(sql -> sql.fetchOptional(
                OPERATOR_SESSIONS, own, alive(now), OPERATOR_SESSIONS.OPENED_AT.gt(now.minus(within))));
        if (session.isPresent()
                && session.get().getSeenAt().plus(TOUCH_INTERVAL).isBefore(now)) {
            database.write(sql -> sql.update(OPERATOR_SESSIONS)
                    .set(OPERATOR_SESSIONS.SEEN_AT, now)
                    .where(own)
                    .execute());
        }
        return session.map(OperatorSessionsRecord::getCredential);
    }

    public void end(String token) {
        end(OPERATOR_SESSIONS.TOKEN_HASH.eq(Hashes.sha256(token)));
    }

    public void endOthers(String credential, String token) {
        end(OPERATOR_SESSIONS.CREDENTIAL.eq(credential).and(OPERATOR_SESSIONS.TOKEN_HASH.ne(Hashes.sha256(token))));
    }

    /** So that putting an operator back in the file does not bring their old sessions back. Members keep theirs. */
    public void endAllBut(Collection<String> credentials) {
        end(OPERATOR_SESSIONS
                .CREDENTIAL
                .notIn(credentials)
                .andNot(OPERATOR_SESSIONS.CREDENTIAL.startsWith(Member.ID_PREFIX)));
    }

    private void end(Condition which) {
        database.write(sql -> sql.deleteFrom(OPERATOR_SESSIONS).where(which).execute());
    }

    private static Condition alive(Instant now) {
        return OPERATOR_SESSIONS
                .OPENED_AT
                .gt(now.minus(MAX_AGE))
                .and(OPERATOR_SESSIONS.SEEN_AT.gt(now.minus(MAX_IDLE)));
    }
}
