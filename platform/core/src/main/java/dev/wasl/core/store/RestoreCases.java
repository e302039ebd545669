package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.DATABASE_LINEAGE;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jooq.impl.DSL;

/** Each merchant's case about a restore. Resolving it is a person's word that no order which was paid now looks unpaid. */
public final class RestoreCases {
    private static final String SUBJECT = "restore/";
    private static final String TOPIC = NewCase.topic(Case.Kind.RECONCILIATION, SUBJECT);

    private final Database database;
    private final Restores restores;
    /** By merchant. A case is never opened again, so the answer holds until the next restore. */
    private final Map<String, Instant> resolved = new ConcurrentHashMap<>();

    public RestoreCases(Database database, Restores restores) {
        this.database = database;
        this.restores = restores;
    }

    public static NewCase about(Instant restoredAt) {
        Message summary = Message.of(
                "restored",
                "The database was restored or failed over by {0}, and may lack all that happened since its backup. Reconcile those days, and look at the gateway before you refund an older payment. No saved card is charged until you resolve this case, so first record the orders that were paid in those days.",
                restoredAt);
        return new NewCase(Case.Kind.RECONCILIATION, SUBJECT + restoredAt, summary, null, null, true);
    }

    /** Every merchant gets such a case at once, so they are announced together and not one by one. */
    public static boolean isAboutRestore(Case supportCase) {
        return supportCase.topic().startsWith(TOPIC);
    }

    /** Whether the cases of that restore have been opened, and none of the merchant's, of any restore, is still open. */
    public boolean areResolved(String merchant, Instant restoredAt) {
        if (restoredAt.equals(resolved.get(merchant))) {
            return true;
        }
        boolean done = database.read(sql -> sql.fetchExists(
                DATABASE_LINEAGE,
                DATABASE_LINEAGE.RECOVERED_AT.ge(restoredAt),
                DSL.notExists(DSL.selectOne()
                        .from(CASES)
                        .where(
                                CASES.MERCHANT.eq(merchant),
                                CASES.STATUS.eq(DSL.inline("open")),
                                CASES.TOPIC.startsWith(TOPIC)))));
        if (done) {
            resolved.put(merchant, restoredAt);
        }
        return done;
    }

    /**
     * Refuses a request that would only be withheld. It may miss a restore of the last second, so the job that sends
     * checks again.
     *
     * @param request what is refused, such as "charging a saved card"
     */
    public void requireResolved(String merchant, String request) {
        if (restores.lastSeen().filter(at -> !areResolved(merchant, at)).isPresent()) {
            throw new Rejection(
                    Rejection.Code.RESTORE_UNRESOLVED,
                    "the database was restored, so " + request
                            + " could take money twice; resolve the reconciliation case about the restore first");
        }
    }
}
