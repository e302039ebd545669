package dev.wasl.core.privacy;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.NOTICES;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static dev.wasl.core.schema.Tables.PARKED_FINDINGS;
import static dev.wasl.core.schema.Tables.PAYMENT_NOTICES;

import dev.wasl.core.database.Conditions;
import dev.wasl.core.domain.Case;
import dev.wasl.core.support.EnumNames;
import java.util.List;
import java.util.Map;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.impl.DSL;

/** Finds and deletes one merchant's raw bodies. A notice's row, with the hash of its body, stays. */
record RawBodies(DSLContext sql, String merchant) {
    /** The bodies that a person may still need: those of parked and unreadable notices, until their case is resolved. */
    Select<Record1<String>> awaitingPerson() {
        return awaitingPerson(NOTICES.BODY_ID);
    }

    /** Of these bodies, those that a person may still need, with the ids of their notices. */
    Map<String, String> awaitingPersonAmong(List<String> bodies) {
        return bodies.isEmpty()
                ? Map.of()
                : sql.select(NOTICES.BODY_ID, NOTICES.ID)
                        .from(NOTICES)
                        .where(
                                NOTICES.MERCHANT.eq(merchant),
                                NOTICES.ID.eq(DSL.any(DSL.array(awaitingPerson(NOTICES.ID)))),
                                Conditions.among(NOTICES.BODY_ID, bodies))
                        .orderBy(NOTICES.BODY_ID)
                        .fetchMap(NOTICES.BODY_ID, NOTICES.ID);
    }

    private Select<Record1<String>> awaitingPerson(Field<String> column) {
        return DSL.select(column)
                .from(NOTICES)
                .where(NOTICES.MERCHANT.eq(merchant), NOTICES.PROBLEM.isNotNull(), hasOpen(Case.Kind.UNREADABLE_NOTICE))
                .union(parked(column, PARKED_FINDINGS.REPORTED.isFalse()))
                .union(parked(column, hasOpen(Case.Kind.UNMATCHED_NOTICE)));
    }

    private Select<Record1<String>> parked(Field<String> column, Condition needed) {
        return DSL.select(column)
                .from(PARKED_FINDINGS)
                .join(NOTICES)
                .on(NOTICES.MERCHANT.eq(merchant), NOTICES.ID.eq(PARKED_FINDINGS.NOTICE_ID))
                .where(PARKED_FINDINGS.MERCHANT.eq(merchant), needed);
    }

    /** For the notice's account. The first test needs no notice, so without such a case none is read. */
    private Condition hasOpen(Case.Kind kind) {
        Condition open =
                DSL.and(CASES.MERCHANT.eq(merchant), CASES.STATUS.eq("open"), CASES.KIND.eq(EnumNames.of(kind)));
        Field<String> topic = DSL.concat(DSL.val(EnumNames.of(kind) + "/"), NOTICES.ACCOUNT_ID.cast(String.class));
        return DSL.exists(DSL.selectOne().from(CASES).where(open))
                .andExists(DSL.selectOne().from(CASES).where(open, CASES.TOPIC.eq(topic)));
    }

    int deleteOf(List<String> payments) {
        return delete(DSL.select(NOTICES.BODY_ID)
                .from(PAYMENT_NOTICES)
                .join(NOTICES)
                .on(NOTICES.MERCHANT.eq(merchant), NOTICES.ID.eq(PAYMENT_NOTICES.NOTICE_ID))
                .where(PAYMENT_NOTICES.MERCHANT.eq(merchant), PAYMENT_NOTICES.PAYMENT_ID.in(payments)));
    }

    int delete(List<String> ids) {
        return ids.isEmpty()
                ? 0
                : sql.deleteFrom(NOTICE_BODIES)
                        .where(NOTICE_BODIES.MERCHANT.eq(merchant), Conditions.among(NOTICE_BODIES.ID, ids))
                        .execute();
    }

    int delete(Select<Record1<String>> ids) {
        return sql.deleteFrom(NOTICE_BODIES)
                .where(NOTICE_BODIES.MERCHANT.eq(merchant), NOTICE_BODIES.ID.eq(DSL.any(DSL.array(ids))))
                .execute();
    }
}
