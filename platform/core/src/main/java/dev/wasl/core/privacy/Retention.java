package dev.wasl.core.privacy;

import static dev.wasl.core.schema.Tables.MERCHANTS;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.store.RawNotice;
import java.time.Clock;
import java.time.Duration;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Erases raw bodies once they are older than the configuration allows. Every host may do this at once. */
public record Retention(Database database, Clock clock, Duration keep) {
    private static final Logger LOG = LoggerFactory.getLogger(Retention.class);
    private static final int BATCH_SIZE = 2000;

    /** @param kept overdue bodies that a person may still need */
    public record Swept(int erased, int kept) {}

    /** Merchants that have left the configuration too. */
    void run() {
        database.read(sql -> sql.fetchValues(DSL.select(MERCHANTS.ID).from(MERCHANTS)))
                .forEach(this::sweep);
    }

    public Swept sweep(String merchant) {
        Condition overdue = RawNotice.bodiesBefore(merchant, clock.instant().minus(keep));
        int erased = 0;
        for (int last = BATCH_SIZE; last == BATCH_SIZE; erased += last) {
            last = database.write(sql -> {
                RawBodies bodies = new RawBodies(sql, merchant);
                return bodies.delete(DSL.select(NOTICE_BODIES.ID)
                        .from(NOTICE_BODIES)
                        .where(overdue, NOTICE_BODIES.ID.notIn(bodies.awaitingPerson()))
                        .orderBy(NOTICE_BODIES.ID)
                        .limit(BATCH_SIZE)
                        .forUpdate()
                        .skipLocked());
            });
        }
        int kept = database.read(sql -> sql.fetchCount(
                NOTICE_BODIES, overdue.and(NOTICE_BODIES.ID.in(new RawBodies(sql, merchant).awaitingPerson()))));
        if (erased + kept > 0) {
            LOG.info(
                    "Erased {} old raw bodies of {}, and kept {} of parked or unreadable notices whose case is not resolved",
                    erased,
                    merchant,
                    kept);
        }
        return new Swept(erased, kept);
    }
}
