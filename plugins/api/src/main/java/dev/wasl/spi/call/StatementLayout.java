package dev.wasl.spi.call;

import java.time.ZoneId;
import java.util.Collections;
import java.util.Currency;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One of a gateway's CSV or XLSX exports. Headers and words match in any case and spacing, and amounts are in major
 * units. It is immutable: each method that describes more returns a new layout.
 */
public final class StatementLayout {
    /** What a column holds. A file needs an id, an amount, a date and, unless the layout has one, a currency. */
    public enum Content {
        /** The charge's id or an alias of it; on a payout's row, the payout's id. */
        TRANSACTION_ID,
        /** Without it, every row is a charge. */
        TYPE,
        AMOUNT,
        CURRENCY,
        DATE,
        FEE,
        /** On the fee, and on top of it. */
        TAX,
        /** The charge of a refund or chargeback that has an id of its own. */
        CHARGE_ID,
        /** The checkout's reference. */
        REFERENCE,
        /** The id of an account-wide fee, the same as in {@link Reports}. */
        FEE_ID,
        /** The amount in the currency that the gateway settles in. */
        SETTLED_AMOUNT,
        /** Also the currency of the fee, the tax and the net. */
        SETTLED_CURRENCY,
        /** A refund on the row's date, beside a charge or in place of one. */
        REFUND_AMOUNT,
        /** All that has been refunded of the row's charge, on any date. */
        REFUNDED_TOTAL,
        PAYOUT_ID,
        /** It makes the file a settlement file, in which each payout is the sum of its rows. */
        PAYOUT_DATE,
        /** What the row added to its payout, with its sign. Without it, that is the amount less the fee and the tax. */
        NET,
        /** What {@link #REFUND_AMOUNT} took from its payout. */
        REFUND_NET
    }

    private final String name;
    private final List<String> recognisedBy;
    private final Map<Content, List<String>> columns = new EnumMap<>(Content.class);
    private final Map<Reports.Kind, List<String>> types = new EnumMap<>(Reports.Kind.class);
    private List<String> ignored = List.of();
    private @Nullable Currency currency;
    private @Nullable ZoneId timezone;
    private boolean dayFirst;
    private boolean signed;

    private StatementLayout(String name, List<String> recognisedBy) {
        this.name = name;
        this.recognisedBy = recognisedBy;
    }

    /** @param recognisedBy the headers that every such file has, and that together tell it from any other */
    public static StatementLayout of(String name, String... recognisedBy) {
        return new StatementLayout(name, List.of(recognisedBy));
    }

    /** Of several headers, each row uses the first whose cell is filled. A file need not have any of them. */
    public StatementLayout column(Content content, String... headers) {
        return with(copy -> copy.columns.put(content, List.of(headers)));
    }

    public StatementLayout type(Reports.Kind kind, String... words) {
        return with(copy -> copy.types.put(kind, List.of(words)));
    }

    /** Rows of these types are only counted. A type that is named nowhere refuses the file. */
    public StatementLayout ignoring(String... words) {
        return with(copy -> copy.ignored = List.of(words));
    }

    /** For files without that column. */
    public StatementLayout inCurrency(String code) {
        return with(copy -> copy.currency = Currency.getInstance(code));
    }

    /** Of times without an offset. Otherwise it is the merchant's. */
    public StatementLayout inTimezone(ZoneId zone) {
        return with(copy -> copy.timezone = zone);
    }

    /** {@code 03/04/2027} is in April. */
    public StatementLayout withDayFirst() {
        return with(copy -> copy.dayFirst = true);
    }

    /** Money that leaves the account is negative, so a row with the other sign undoes an earlier one. */
    public StatementLayout withSigns() {
        return with(copy -> copy.signed = true);
    }

    public String name() {
        return name;
    }

    public List<String> recognisedBy() {
        return recognisedBy;
    }

    public Map<Content, List<String>> columns() {
        return Collections.unmodifiableMap(columns);
    }

    public Map<Reports.Kind, List<String>> types() {
        return Collections.unmodifiableMap(types);
    }

    public List<String> ignored() {
        return ignored;
    }

    public Optional<Currency> currency() {
        return Optional.ofNullable(currency);
    }

    public Optional<ZoneId> timezone() {
        return Optional.ofNullable(timezone);
    }

    public boolean isDayFirst() {
        return dayFirst;
    }

    public boolean isSigned() {
        return signed;
    }

    private StatementLayout with(Consumer<StatementLayout> change) {
        StatementLayout copy = new StatementLayout(name, recognisedBy);
        copy.columns.putAll(columns);
        copy.types.putAll(types);
        copy.ignored = ignored;
        copy.currency = currency;
        copy.timezone = timezone;
        copy.dayFirst = dayFirst;
        copy.signed = signed;
        change.accept(copy);
        return copy;
    }
}
