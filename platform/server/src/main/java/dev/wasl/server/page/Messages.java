package dev.wasl.server.page;

import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Currency;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** One feature's texts in one language, from {@code messages/FEATURE_en.properties} or {@code _ar}. */
public record Messages(String feature, Language language) {

    /** {@code {0}}, {@code {1}} and so on stand for the values. Nothing else in a text is special. */
    public String get(String key, Object... values) {
        return Message.fill(
                bundle().getString(key),
                Stream.of(values).map(value -> isolated(String.valueOf(value))).toList());
    }

    public boolean has(String key) {
        return bundle().containsKey(key);
    }

    /** A gateway that the texts do not know goes by its id. */
    public String gateway(String provider) {
        Messages gateways = new Messages("gateways", language);
        return gateways.has(provider) ? gateways.get(provider) : StringUtils.capitalize(provider);
    }

    public String money(Money amount) {
        return money(amount.minor(), amount.currency());
    }

    /** The amount may be negative. Arabic has Western digits, as its bank statements do, and Persian has its own. */
    public String money(long minor, Currency currency) {
        BigDecimal major = Money.forDisplay(minor, currency);
        String number = String.format(Locale.ROOT, "%,." + major.scale() + "f", major);
        String code = currency.getCurrencyCode();
        return switch (language) {
            case ENGLISH -> code + "\u00a0" + number;
            case ARABIC -> isolated(number) + "\u00a0" + (code.equals("EGP") ? "ج.م" : code);
            case PERSIAN -> isolated(Persian.number(number)) + "\u00a0" + (code.equals("IRR") ? "ریال" : code);
        };
    }

    /** To the minute, such as "2 Jan 2027, 14:05". */
    public String time(Instant time, ZoneId zone) {
        return switch (language) {
            case ENGLISH -> format(time, zone, "d MMM y, HH:mm");
            case ARABIC -> format(time, zone, "d MMMM y، HH:mm");
            case PERSIAN ->
                Persian.number(Persian.date(LocalDate.ofInstant(time, zone)) + format(time, zone, "، HH:mm"));
        };
    }

    /** Such as "UTC+02". */
    public String offset(Instant time, ZoneId zone) {
        return isolated(format(time, zone, "'UTC'xxx").replace("+00:00", "").replace(":00", ""));
    }

    /** By a {@link DateTimeFormatter} pattern. */
    public String format(Instant time, ZoneId zone, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, locale()).format(time.atZone(zone));
    }

    /** Within right-to-left text, an id or a negative number would otherwise be reordered with its neighbours. */
    private String isolated(String value) {
        return language != Language.ENGLISH ? Character.toString(0x2068) + value + Character.toString(0x2069) : value;
    }

    private ResourceBundle bundle() {
        return ResourceBundle.getBundle("dev.wasl.server.messages." + feature, locale());
    }

    private Locale locale() {
        return Locale.forLanguageTag(language.code());
    }
}
