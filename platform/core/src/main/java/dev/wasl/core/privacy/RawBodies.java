package dev.wasl.core.privacy;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.NOTICES;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static dev.wasl.core.schema.Tables.PARKED_FINDINGS;
import static dev.wasl.core.schema.Tables.PAYMENT_NOTICES;

import dev.wasl.core.domain.Case;
import dev.wasl.core.schema.tables.records.NoticesRecord;
import dev.wasl.core.support.EnumNames;
import java.util.List;
import java.util.Locale;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Finds and deletes one merchant's raw bodies. A notice's row, with the hash of its body, stays. */
record RawBodies(DSLContext sql, String merchant) {
    /** The bodies that a person may still need: those of parked and unreadable notices, until their case is resolved. */
    Select<Record1<String>> awaitingPerson() {
        return DSL.select(NOTICES.BODY_ID)
                .from(NOTICES)
                .where(NOTICES.MERCHANT.eq(merchant), NOTICES.PROBLEM.isNotNull(), hasOpen(Case.Kind.UNREADABLE_NOTICE))
                .union(DSL.select(NOTICES.BODY_ID)
                        .from(PARKED_FINDINGS)
                        .join(NOTICES)
                        .on(NOTICES.MERCHANT.eq(merchant), NOTICES.ID.eq(PARKED_FINDINGS.NOTICE_ID))
                        .where(PARKED_FINDINGS.MERCHANT.eq(merchant))
                        .and(PARKED_FINDINGS.REPORTED.isFalse().or(hasOpen(Case.Kind.UNMATCHED_NOTICE))));
    }

    private Condition hasOpen(Case.Kind kind) {
        return DSL.exists(DSL.selectOne()
                .from(CASES)
                .where(
                        CASES.MERCHANT.eq(merchant),
                        CASES.STATUS.eq("open"),
                        CASES.TOPIC.eq(
                                DSL.concat(DSL.val(EnumNames.of(kind) + "/"), NOTICES.ACCOUNT_ID.cast(String.class)))));
    }

    int deleteOf(List<String> payments) {
        return delete(DSL.select(NOTICES.BODY_ID)
                .from(PAYMENT_NOTICES)
                .join(NOTICES)
                .on(NOTICES.MERCHANT.eq(merchant), NOTICES.ID.eq(PAYMENT_NOTICES.NOTICE_ID))
                .where(PAYMENT_NOTICES.MERCHANT.eq(merchant), PAYMENT_NOTICES.PAYMENT_ID.in(payments)));
    }

    /** The notices that belong to no payment and hold one of the texts, in either case. Only their bodies are read. */
    List<NoticesRecord> looseWith(List<String> texts) {
        Table<NoticesRecord> loose = DSL.selectFrom(NOTICES)
                .where(NOTICES.MERCHANT.eq(merchant))
                .andNotExists(DSL.selectOne()
                        .from(PAYMENT_NOTICES)
                        .where(PAYMENT_NOTICES.MERCHANT.eq(merchant), PAYMENT_NOTICES.NOTICE_ID.eq(NOTICES.ID)))
                .offset(0)
                .asTable("loose");
        Field<String> content = DSL.field(DSL.select(DSL.lower(DSL.field(
                        "encode({0}, 'escape') || {1}", String.class, NOTICE_BODIES.BODY, NOTICE_BODIES.QUERY)))
                .from(NOTICE_BODIES)
                .where(NOTICE_BODIES.MERCHANT.eq(merchant), NOTICE_BODIES.ID.eq(loose.field(NOTICES.BODY_ID))));
        return sql.selectFrom(loose)
                .where(DSL.or(texts.stream()
                        .map(text -> DSL.position(content, text.toLowerCase(Locale.ROOT))
                                .gt(0))
                        .toList()))
                .fetchInto(NOTICES);
    }

    int delete(Select<Record1<String>> ids) {
        return sql.deleteFrom(NOTICE_BODIES)
                .where(NOTICE_BODIES.MERCHANT.eq(merchant), NOTICE_BODIES.ID.eq(DSL.any(DSL.array(ids))))
                .execute();
    }
}
