package dev.wasl.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.support.EnumNames;
import dev.wasl.server.statement.Column;
import dev.wasl.server.statement.HeaderText;
import dev.wasl.server.statement.StatementFormat;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.Currency;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a provider's {@code statement} section. */
final class StatementConfig {
    private StatementConfig() {}

    static StatementFormat read(Value value) {
        Keys keys = value.only("columns", "types", "currency", "date_order", "decimal_mark", "timezone", "encoding");
        Value types = keys.optional("types").orElse(Value.absent(value.location()));
        Keys typeKeys =
                types.only("charge", "refund", "chargeback", "fee", "fee_refund", "payout", "payout_failure", "ignore");
        Set<String> typeWords = new HashSet<>();
        return new StatementFormat(
                keys.optional("columns", StatementConfig::columns).orElse(Map.of()),
                wordsFor(Reports.Kind.class, typeKeys, typeWords),
                typeKeys.list("ignore", word -> word(word, typeWords)),
                keys.optional("currency", StatementConfig::currency),
                keys.optional("date_order", order -> order.choice(StatementFormat.DateOrder.class)),
                keys.optional("decimal_mark", mark -> mark.choice(StatementFormat.DecimalMark.class)),
                keys.optional("timezone", MerchantConfig::readTimezone),
                keys.optional("encoding", StatementConfig::encoding).orElse(UTF_8),
                Optional.empty());
    }

    private static Map<Column, List<String>> columns(Value value) {
        return wordsFor(
                Column.class,
                value.only(Stream.of(Column.values())
                        .filter(column -> column != Column.DESCRIPTION)
                        .map(EnumNames::of)
                        .toArray(String[]::new)),
                new HashSet<>());
    }

    private static <E extends Enum<E>> Map<E, List<String>> wordsFor(Class<E> type, Keys keys, Set<String> taken) {
        Map<E, List<String>> words = new EnumMap<>(type);
        for (E each : type.getEnumConstants()) {
            keys.optional(EnumNames.of(each), Value::someItems)
                    .ifPresent(items -> words.put(
                            each, items.stream().map(item -> word(item, taken)).toList()));
        }
        return Collections.unmodifiableMap(words);
    }

    private static String word(Value value, Set<String> taken) {
        String key = HeaderText.key(value.text());
        if (key.isEmpty() || !taken.add(key)) {
            throw value.error(
                    "must have a letter or a digit, and differ from the other words here in more than case and spacing");
        }
        return value.text();
    }

    private static Currency currency(Value value) {
        try {
            return Money.of(0, value.text()).currency();
        } catch (Malformed e) {
            throw value.error("must be a currency code such as EGP");
        }
    }

    private static Charset encoding(Value value) {
        try {
            return Charset.forName(value.text());
        } catch (IllegalArgumentException e) {
            throw value.error("must be an encoding such as UTF-8 or windows-1256");
        }
    }
}
