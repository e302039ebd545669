package dev.wasl.core.payments;

import static dev.wasl.core.schema.Tables.ORDERS;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Conditions;
import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.schema.tables.records.PaymentsRecord;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Sort;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.core.support.TimeRange;
import dev.wasl.core.support.TypedText;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.Table;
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
            @Nullable Instant to,
            PaymentQueries.By by,
            boolean disputed) {
        public static Criteria of(String text) {
            return new Criteria(text, null, null, null, null, PaymentQueries.By.CREATED, false);
        }
    }

    /** A page may be short, or empty, and still have a next. */
    public StreamedPage<PaymentView> find(String merchant, Criteria criteria, Page.Request page) {
        boolean inOrderOfPayment = criteria.by() == PaymentQueries.By.PAID
                && TypedText.compact(criteria.text()).isEmpty();
        return queries.views(
                inOrderOfPayment ? rowsByTimePaid(merchant, criteria, page) : rows(merchant, criteria, page),
                criteria.status());
    }

    private Page<PaymentsRecord> rowsByTimePaid(String merchant, Criteria criteria, Page.Request page) {
        return database.read(sql -> PaymentsByTimePaid.fetch(
                sql,
                merchant,
                DSL.and(PaymentQueries.conditions(
                                sql, merchant, PaymentQueries.Filter.of(criteria.status(), null, null)))
                        .and(PaymentQueries.through(sql, merchant, criteria.provider(), PAYMENTS.ACCOUNT_ID)),
                TimeRange.between(criteria.from(), criteria.to()),
                Sort.NEWEST,
                page));
    }

    /** Those of the merchants where the text, as a whole value, finds something, by id. Its work grows with their number, not with history. */
    public Page<String> merchantsMatching(List<String> merchants, String text, Page.Request page) {
        if (TypedText.compact(text).isEmpty()) {
            return new Page<>(List.of(), null);
        }

        Select<Record1<String>> matching = DSL.select(ORDERS.MERCHANT)
                .from(ORDERS)
                .where(Conditions.among(ORDERS.MERCHANT, merchants), ORDERS.NAME.in(SearchLookup.formsOf(text)));
        for (SearchLookup lookup : Stream.concat(SearchLookup.byIdentifier(text), SearchLookup.byPayer(text))
                .toList()) {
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
            boolean byPayment = criteria.by() == PaymentQueries.By.PAID;
            Condition indexed = DSL.and(PaymentQueries.conditions(
                            sql,
                            merchant,
                            PaymentQueries.Filter.of(
                                    paid ? null : criteria.status(),
                                    byPayment ? null : criteria.from(),
                                    byPayment ? null : criteria.to())))
                    .and(
                            byPayment
                                    ? PaymentsByTimePaid.paidIn(TimeRange.between(criteria.from(), criteria.to()))
                                    : DSL.noCondition())
                    .and(page.olderThan(PAYMENTS.ID))
                    .and(
                            criteria.disputed()
                                    ? PAYMENTS.ID.eq(DSL.any(DSL.array(SearchLookup.disputed(merchant))))
                                    : DSL.noCondition());
            Optional<TextSearch.Matches> matches = Optional.of(criteria.text())
                    .filter(text -> !TypedText.compact(text).isEmpty())
                    .map(new TextSearch(sql, merchant, page)::find);
            Table<PaymentsRecord> examined = sql.selectFrom(PAYMENTS)
                    .where(
                            indexed,
                            matches.map(found -> PAYMENTS.ID.eq(
                                            DSL.any(found.payments().toArray(String[]::new))))
                                    .orElse(DSL.noCondition()))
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
            return new Page<>(
                    found.data(),
                    next != null
                            ? next
                            : matches.map(TextSearch.Matches::oldest).orElse(null));
        });
    }
}
