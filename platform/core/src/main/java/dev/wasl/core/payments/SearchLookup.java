package dev.wasl.core.payments;

import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.EVENTS;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;
import static dev.wasl.core.schema.Tables.PAYMENT_REFERENCES;
import static dev.wasl.core.schema.Tables.REFUNDS;

import dev.wasl.core.database.Conditions;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.support.TypedText;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.SelectConditionStep;
import org.jooq.TableField;
import org.jooq.impl.DSL;

/** One way from a whole value that was typed to its payments. Each condition is written as its index is. */
record SearchLookup(TableField<?, String> merchant, Field<String> payment, Condition matches) {
    private static final int PHONE_ENDING = 7;
    private static final Pattern CARD = Pattern.compile("[*•xX]*(\\d{4})");
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,12}(\\.\\d{1,3})?");

    SelectConditionStep<Record1<String>> select(Field<String> column, List<String> merchants) {
        return DSL.select(column).from(merchant.getTable()).where(Conditions.among(merchant, merchants), matches);
    }

    static Set<String> formsOf(String typed) {
        String compact = TypedText.compact(typed);
        return new HashSet<>(List.of(
                typed,
                TypedText.trimmed(typed),
                compact,
                compact.replaceFirst("^#", ""),
                compact.replaceAll("\\p{Pd}", "")));
    }

    /** Each finds one payment, or very few. */
    static Stream<SearchLookup> byIdentifier(String typed) {
        Set<String> forms = formsOf(typed);
        return Stream.of(
                new SearchLookup(PAYMENTS.MERCHANT, PAYMENTS.ID, PAYMENTS.ID.in(forms)),
                new SearchLookup(CHARGES.MERCHANT, CHARGES.PAYMENT_ID, CHARGES.TRANSACTION_ID.in(forms)),
                new SearchLookup(PAYMENTS.MERCHANT, PAYMENTS.ID, PAYMENTS.CODE.in(forms)),
                new SearchLookup(REFUNDS.MERCHANT, REFUNDS.PAYMENT_ID, REFUNDS.ID.in(forms)),
                new SearchLookup(
                        PAYMENT_REFERENCES.MERCHANT,
                        PAYMENT_REFERENCES.PAYMENT_ID,
                        PAYMENT_REFERENCES.REFERENCE.in(forms).and(PAYMENT_REFERENCES.PAYMENT_ID.isNotNull())),
                new SearchLookup(
                        EVENTS.MERCHANT,
                        stored("dispute,charge,payment"),
                        isDispute().and(searchable(stored("dispute,id")).eq(searchable(DSL.val(typed))))));
    }

    /** Each may find many. */
    static Stream<SearchLookup> byPayer(String typed) {
        String compact = TypedText.compact(typed);
        Stream<Condition> contacts = compact.contains("@")
                ? Stream.of(DSL.lower(PAYMENT_DETAILS.EMAIL).eq(DSL.lower(compact)))
                : Stream.concat(
                        Phones.storedForms(TypedText.trimmed(typed)).stream()
                                .distinct()
                                .map(PAYMENT_DETAILS.PHONE::eq),
                        hasLandline(compact));
        List<String> numbers = Stream.of(TypedText.trimmed(typed).split(" ", -1))
                .map(TypedText::compact)
                .filter(word -> word.matches(".*\\d.*"))
                .toList();
        return Stream.concat(
                contacts.map(
                        contact -> new SearchLookup(PAYMENT_DETAILS.MERCHANT, PAYMENT_DETAILS.PAYMENT_ID, contact)),
                numbers.size() == 2
                        ? Stream.concat(byCard(numbers.get(0), numbers.get(1)), byCard(numbers.get(1), numbers.get(0)))
                        : Stream.empty());
    }

    /** Either side may lack the country's or the area's code. */
    private static Stream<Condition> hasLandline(String typed) {
        String digits = typed.replaceAll("[\\p{Pd}().+]", "").replaceFirst("^0+", "");
        if (!digits.matches("\\d{" + PHONE_ENDING + ",15}")) {
            return Stream.empty();
        }
        Field<String> known = searchable(PAYMENT_DETAILS.PHONE);
        return Stream.of(PAYMENT_DETAILS
                .PHONE
                .notLike(DSL.inline("+201%"))
                .and(DSL.right(known, DSL.inline(PHONE_ENDING)).eq(digits.substring(digits.length() - PHONE_ENDING)))
                .and(known.endsWith(digits).or(DSL.val(digits).endsWith(DSL.ltrim(known, "0")))));
    }

    /** The amount may be in any currency. */
    private static Stream<SearchLookup> byCard(String card, String typedAmount) {
        Matcher lastFour = CARD.matcher(card);
        String major = typedAmount.replaceAll("[,٬]", "").replace('٫', '.');
        if (!lastFour.matches() || !AMOUNT.matcher(major).matches()) {
            return Stream.empty();
        }
        BigDecimal amount = new BigDecimal(major).stripTrailingZeros();
        return Stream.of(0, 2, 3)
                .filter(decimals -> amount.scale() <= decimals)
                .map(decimals -> new SearchLookup(
                        EVENTS.MERCHANT,
                        stored("charge,key,payment").collate("C"),
                        isEvent(EventType.PAYMENT_PAID, EventType.PAYMENT_MISMATCH, EventType.PAYMENT_SURPLUS)
                                .and(stored("charge,last_four").eq(lastFour.group(1)))
                                .and(stored("charge,amount,minor")
                                        .eq(amount.movePointRight(decimals).toPlainString()))
                                .and(stored("charge,amount,currency").in(currenciesWith(decimals)))));
    }

    private static List<String> currenciesWith(int decimals) {
        return Currency.getAvailableCurrencies().stream()
                .filter(currency -> currency.getDefaultFractionDigits() == decimals)
                .map(Currency::getCurrencyCode)
                .toList();
    }

    static SelectConditionStep<Record1<String>> disputed(String merchant) {
        return DSL.select(stored("dispute,charge,payment"))
                .from(EVENTS)
                .where(EVENTS.MERCHANT.eq(merchant), isDispute());
    }

    private static Condition isDispute() {
        return isEvent(EventType.DISPUTE_OPENED, EventType.DISPUTE_UPDATED, EventType.DISPUTE_CLOSED);
    }

    /** The types are written out, so that a partial index applies. */
    static Condition isEvent(EventType... types) {
        return EVENTS.TYPE.in(
                Stream.of(types).map(type -> DSL.inline(type.code())).toList());
    }

    /** A value in an event's stored form. */
    static Field<String> stored(String path) {
        return DSL.field("({0} #>> {1})", String.class, EVENTS.DATA, DSL.inline("{" + path + "}"));
    }

    static Field<String> searchable(Field<String> text) {
        return DSL.function(DSL.name("wasl", "searchable"), String.class, text);
    }
}
