package dev.wasl.core.payments;

import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.ORDERS;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;
import static dev.wasl.core.schema.Tables.PAYMENT_REFERENCES;
import static dev.wasl.core.schema.Tables.REFUNDS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Conditions;
import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.schema.tables.records.PaymentsRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.core.support.TypedText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.Records;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.TableField;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Finds payments, newest first, by anything that a customer may quote. A search's work does not grow with history. */
public record PaymentSearch(Database database, PaymentQueries queries) {
    /** No index serves a filter on the provider or on "paid", so a page looks at this many and then offers the next. */
    private static final int MAX_EXAMINED = 2_000;

    /** From inclusive, to exclusive. Blank text matches every payment. */
    public record Criteria(
            String text,
            Payment.@Nullable Status status,
            @Nullable String provider,
            @Nullable Instant from,
            @Nullable Instant to) {}

    /** Of the payments that were created in a period, how many have been paid. A later refund does not undo that. */
    public record Count(int account, String currency, int started, int paid) {}

    /** From inclusive, to exclusive. */
    public List<Count> count(String merchant, Instant from, Instant to) {
        Condition paid = PAYMENTS.STATUS.in(EnumNames.of(Payment.Status.PAID), EnumNames.of(Payment.Status.REFUNDED));
        return database.read(sql -> sql.select(
                        PAYMENTS.ACCOUNT_ID,
                        PAYMENTS.CURRENCY,
                        DSL.count(),
                        DSL.count().filterWhere(paid))
                .from(PAYMENTS)
                .where(PaymentQueries.conditions(sql, merchant, PaymentQueries.Filter.of(null, from, to)))
                .groupBy(PAYMENTS.ACCOUNT_ID, PAYMENTS.CURRENCY)
                .fetch(Records.mapping(Count::new)));
    }

    /** A page may be short, or empty, and still have a next. */
    public StreamedPage<PaymentView> find(String merchant, Criteria criteria, Page.Request page) {
        return queries.views(rows(merchant, criteria, page), criteria.status());
    }

    /** Those of the merchants where the text finds something, by id. Its work grows with their number, not with history. */
    public Page<String> merchantsMatching(List<String> merchants, String text, Page.Request page) {
        if (TypedText.compact(text).isEmpty()) {
            return new Page<>(List.of(), null);
        }
        Set<String> forms = formsOf(text);
        Select<Record1<String>> matching = DSL.select(ORDERS.MERCHANT)
                .from(ORDERS)
                .where(Conditions.among(ORDERS.MERCHANT, merchants), ORDERS.NAME.in(forms));
        List<Lookup> lookups = new ArrayList<>(byIdentifier(forms));
        lookups.add(new Lookup(PAYMENT_DETAILS.MERCHANT, PAYMENT_DETAILS.PAYMENT_ID, byContact(text)));
        for (Lookup lookup : lookups) {
            matching = matching.union(lookup.select(lookup.merchant(), merchants));
        }
        Select<Record1<String>> all = matching;
        String after = requireNonNullElse(page.after(), "");
        return page.page(
                database.read(sql -> sql.fetchValues(all)).stream()
                        .filter(merchant -> merchant.compareTo(after) > 0)
                        .sorted()
                        .toList(),
                merchant -> merchant);
    }

    private Page<PaymentsRecord> rows(String merchant, Criteria criteria, Page.Request page) {
        return database.snapshot(sql -> {
            boolean paid = criteria.status() == Payment.Status.PAID;
            Condition indexed = DSL.and(PaymentQueries.conditions(
                            sql,
                            merchant,
                            PaymentQueries.Filter.of(paid ? null : criteria.status(), criteria.from(), criteria.to())))
                    .and(page.olderThan(PAYMENTS.ID));
            Table<PaymentsRecord> examined = sql.selectFrom(PAYMENTS)
                    .where(indexed, matching(sql, merchant, criteria.text(), indexed, page))
                    .orderBy(PAYMENTS.ID.desc())
                    .limit(MAX_EXAMINED)
                    .asTable("examined");
            Field<String> id = requireNonNull(examined.field(PAYMENTS.ID));
            List<PaymentsRecord> rows = sql.selectFrom(examined)
                    .where(
                            paid
                                    ? requireNonNull(examined.field(PAYMENTS.STATUS))
                                            .eq("paid")
                                    : DSL.noCondition())
                    .and(PaymentQueries.through(
                            sql, merchant, criteria.provider(), requireNonNull(examined.field(PAYMENTS.ACCOUNT_ID))))
                    .orderBy(id.desc())
                    .limit(page.toFetch())
                    .fetchInto(PAYMENTS);
            Page<PaymentsRecord> found = page.page(rows, PaymentsRecord::getId);
            String next = found.next() != null
                    ? found.next()
                    : sql.select(id)
                            .from(examined)
                            .orderBy(id.desc())
                            .limit(1)
                            .offset(MAX_EXAMINED - 1)
                            .fetchOne(id);
            return new Page<>(found.data(), next);
        });
    }

    private static Condition matching(
            DSLContext sql, String merchant, String typed, Condition indexed, Page.Request page) {
        if (TypedText.compact(typed).isEmpty()) {
            return DSL.noCondition();
        }
        Set<String> forms = formsOf(typed);
        Set<String> ids = new HashSet<>();
        forms.forEach(form -> ids.addAll(PaymentQueries.paymentsOf(sql, merchant, form)));
        ids.addAll(sql.fetchValues(byIdentifier(forms).stream()
                .map(lookup -> lookup.select(lookup.payment(), List.of(merchant)))
                .reduce(Select::unionAll)
                .orElseThrow()));
        ids.addAll(sql.select(PAYMENT_DETAILS.PAYMENT_ID)
                .from(PAYMENT_DETAILS)
                .join(PAYMENTS)
                .on(indexed, PAYMENTS.ID.eq(PAYMENT_DETAILS.PAYMENT_ID))
                .where(
                        PAYMENT_DETAILS.MERCHANT.eq(merchant),
                        byContact(typed),
                        page.olderThan(PAYMENT_DETAILS.PAYMENT_ID))
                .orderBy(PAYMENT_DETAILS.PAYMENT_ID.desc())
                .limit(MAX_EXAMINED)
                .fetch(PAYMENT_DETAILS.PAYMENT_ID));
        return PAYMENTS.ID.eq(DSL.any(ids.toArray(String[]::new)));
    }

    private static Set<String> formsOf(String typed) {
        String compact = TypedText.compact(typed);
        return new HashSet<>(List.of(typed, TypedText.trimmed(typed), compact, compact.replaceFirst("^#", "")));
    }

    private static Condition byContact(String typed) {
        String compact = TypedText.compact(typed);
        return compact.contains("@")
                ? DSL.lower(PAYMENT_DETAILS.EMAIL).eq(DSL.lower(compact))
                : PAYMENT_DETAILS.PHONE.in(Phones.storedForms(TypedText.trimmed(typed)));
    }

    private static List<Lookup> byIdentifier(Set<String> forms) {
        return List.of(
                new Lookup(PAYMENTS.MERCHANT, PAYMENTS.ID, PAYMENTS.ID.in(forms)),
                new Lookup(CHARGES.MERCHANT, CHARGES.PAYMENT_ID, CHARGES.TRANSACTION_ID.in(forms)),
                new Lookup(PAYMENTS.MERCHANT, PAYMENTS.ID, PAYMENTS.CODE.in(forms)),
                new Lookup(REFUNDS.MERCHANT, REFUNDS.PAYMENT_ID, REFUNDS.ID.in(forms)),
                new Lookup(
                        PAYMENT_REFERENCES.MERCHANT,
                        PAYMENT_REFERENCES.PAYMENT_ID,
                        PAYMENT_REFERENCES.REFERENCE.in(forms).and(PAYMENT_REFERENCES.PAYMENT_ID.isNotNull())));
    }

    /** One indexed way from what was typed to a payment. */
    private record Lookup(TableField<?, String> merchant, Field<String> payment, Condition matches) {
        Select<Record1<String>> select(Field<String> column, List<String> merchants) {
            return DSL.select(column).from(merchant.getTable()).where(Conditions.among(merchant, merchants), matches);
        }
    }
}
