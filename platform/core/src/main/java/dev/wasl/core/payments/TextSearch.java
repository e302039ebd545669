package dev.wasl.core.payments;

import static dev.wasl.core.payments.SearchLookup.isEvent;
import static dev.wasl.core.payments.SearchLookup.searchable;
import static dev.wasl.core.payments.SearchLookup.stored;
import static dev.wasl.core.schema.Tables.EVENTS;
import static dev.wasl.core.schema.Tables.ORDERS;
import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;

import dev.wasl.core.domain.EventType;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.TypedText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.Record2;
import org.jooq.Select;
import org.jooq.SelectConditionStep;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Finds one page of a merchant's payments by what a caller says: a whole value, or part of an order's or a customer's name. */
record TextSearch(DSLContext sql, String merchant, Page.Request page) {
    /** A common name fills a page from this many of the newest rows, sooner than its index could list them all. */
    private static final int RECENT = 2_000;

    private static final int MAX_WORDS = 8;

    /** @param oldest set if there are more matches than these, all of them older */
    record Matches(Set<String> payments, @Nullable String oldest) {}

    /** Rows that each give a name and the id of what bears it. */
    private record Names(Table<?> table, Field<String> id, Field<String> text, Condition among) {
        SelectConditionStep<Record2<String, String>> select() {
            return DSL.select(id, text).from(table).where(among);
        }
    }

    /** A whole identifier is not buried under more than a page of payments that only hold it as a part. */
    Matches find(String typed) {
        List<String> identified = byIdentifier(typed);
        List<String> words = Stream.of(TypedText.trimmed(typed).split(" ", -1))
                .map(TypedText::compact)
                .filter(word -> !word.isEmpty())
                .limit(MAX_WORDS)
                .toList();
        Matches all = merge(
                identified,
                Stream.concat(
                                Stream.of(byOrder(String.join("", words)), byName(words)),
                                SearchLookup.byPayer(typed).map(this::newest))
                        .toList());
        return all.oldest() != null && !identified.isEmpty() ? new Matches(Set.copyOf(identified), null) : all;
    }

    private Matches merge(List<String> identified, List<List<String>> newestFirst) {
        Set<String> payments = new HashSet<>(identified);
        newestFirst.forEach(payments::addAll);
        Optional<String> oldest = newestFirst.stream()
                .filter(ids -> ids.size() >= page.toFetch())
                .map(ids -> ids.get(ids.size() - 1))
                .max(Comparator.naturalOrder());
        oldest.ifPresent(limit -> payments.removeIf(id -> id.compareTo(limit) < 0));
        return new Matches(payments, oldest.orElse(null));
    }

    private List<String> byIdentifier(String typed) {
        List<String> ids = new ArrayList<>(sql.fetchValues(SearchLookup.byIdentifier(typed)
                .<Select<Record1<String>>>map(lookup -> lookup.select(lookup.payment(), List.of(merchant)))
                .reduce(Select::unionAll)
                .orElseThrow()));
        SearchLookup.formsOf(typed).forEach(form -> ids.addAll(PaymentQueries.paymentsOf(sql, merchant, form)));
        return ids;
    }

    private List<String> newest(SearchLookup lookup) {
        return sql.fetchValues(lookup.select(lookup.payment(), List.of(merchant))
                .and(page.olderThan(lookup.payment()))
                .orderBy(lookup.payment().desc())
                .limit(page.toFetch()));
    }

    private List<String> byName(List<String> words) {
        Names customers = new Names(
                PAYMENT_DETAILS,
                PAYMENT_DETAILS.PAYMENT_ID,
                PAYMENT_DETAILS.NAME,
                PAYMENT_DETAILS.MERCHANT.eq(merchant).and(page.olderThan(PAYMENT_DETAILS.PAYMENT_ID)));
        return byParts(words, customers, customers, "details_by_trigrams", DSL::select);
    }

    private List<String> byOrder(String part) {
        Field<String> payment = stored("intent,id");
        return byParts(
                List.of(part),
                new Names(ORDERS, ORDERS.ID, ORDERS.NAME, ORDERS.MERCHANT.eq(merchant)),
                new Names(
                        EVENTS,
                        EVENTS.STREAM,
                        stored("intent,order"),
                        EVENTS.MERCHANT.eq(merchant).and(isEvent(EventType.PAYMENT_CREATED))),
                "events_by_order_trigrams",
                order -> DSL.select(payment)
                        .from(EVENTS)
                        .where(
                                EVENTS.MERCHANT.eq(merchant),
                                isEvent(EventType.PAYMENT_CREATED),
                                EVENTS.STREAM.eq(order),
                                page.olderThan(payment))
                        .orderBy(EVENTS.SEQUENCE.desc()));
    }

    /**
     * The payments of the newest rows whose text holds every word. One word must have three letters or digits.
     *
     * @param inOrder the names where an index has them by id
     * @param byTrigrams the same names where {@code index} has their trigrams
     */
    private List<String> byParts(
            List<String> words,
            Names inOrder,
            Names byTrigrams,
            String index,
            Function<Field<String>, Select<Record1<String>>> paymentsOf) {
        List<String> parts = sql.fetchValues(DSL.select(searchable(DSL.field("word", String.class)))
                .from(DSL.unnest(words.toArray(String[]::new)).as("words", "word")));
        if (parts.stream().noneMatch(part -> part.codePointCount(0, part.length()) >= 3)) {
            return List.of();
        }

        List<String> recent =
                holding(parts, inOrder.select().orderBy(inOrder.id().desc()).limit(RECENT), paymentsOf);
        return recent.size() == page.toFetch()
                ? recent
                : holding(
                        parts,
                        byTrigrams
                                .select()
                                .and(byTrigrams.text().isNotNull())
                                .and(
                                        "wasl.trigrams({0}) collate \"C\" @> {1}::text[]",
                                        searchable(byTrigrams.text()), DSL.val(tellingTrigrams(parts, index)))
                                .offset(0),
                        paymentsOf);
    }

    /**
     * Leaves out those that most names have, such as a shop's prefix. They rule out almost nothing, and reading each takes
     * time in proportion to all history. The statistics only choose the way: every candidate's text is compared anyway.
     */
    private String[] tellingTrigrams(List<String> parts, String index) {
        List<String> common = sql.fetch("""
                        select trigram from pg_stats, unnest(most_common_elems::text::text[], most_common_elem_freqs) elements(trigram, share)
                        where schemaname = 'wasl' and tablename = ?::name and share > 0.5""", index).getValues(0, String.class);
        List<String> all = sql.fetch("select unnest(wasl.trigrams(part)) from unnest(?::text[]) part", (Object)
                        parts.toArray(String[]::new))
                .getValues(0, String.class);
        List<String> telling =
                all.stream().filter(trigram -> !common.contains(trigram)).toList();
        return (telling.isEmpty() ? all : telling).toArray(String[]::new);
    }

    /** The offsets keep the steps apart, so that the text of only as many candidates is compared as fill the page. */
    private List<String> holding(
            List<String> parts,
            Select<Record2<String, String>> candidates,
            Function<Field<String>, Select<Record1<String>>> paymentsOf) {
        Field<String> id = DSL.field(DSL.name("candidate"), String.class);
        Field<String> text = DSL.field(DSL.name("text"), String.class);
        return sql.select(DSL.field(DSL.name("payment"), String.class))
                .from(
                        DSL.selectDistinct(id, text)
                                .from(candidates.asTable("candidates", id.getName(), text.getName()))
                                .orderBy(id.desc())
                                .offset(0)
                                .asTable("sorted"),
                        DSL.lateral(paymentsOf.apply(id).asTable("found", "payment")))
                .where(parts.stream()
                        .map(part -> DSL.position(searchable(text), part).gt(0))
                        .toList())
                .orderBy(id.desc())
                .limit(page.toFetch())
                .fetch(Record1::value1);
    }
}
