package dev.wasl.iso8583;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * @param type the four digits of the message type indicator: version, class, function and origin
 * @param fields by number. A binary field is in hexadecimal
 */
record Message(String type, SortedMap<Integer, String> fields) {
    static final int TOKEN = 2;
    static final int PROCESSING_CODE = 3;
    static final int AMOUNT = 4;
    static final int SENT_AT = 7;
    static final int TRACE_NUMBER = 11;
    static final int LOCAL_TIME = 12;
    static final int LOCAL_DATE = 13;
    static final int EXPIRY = 14;
    static final int SETTLEMENT_DATE = 15;
    static final int ENTRY_MODE = 22;
    static final int CONDITION_CODE = 25;
    static final int ACQUIRER = 32;
    static final int REFERENCE = 37;
    static final int APPROVAL_CODE = 38;
    static final int RESPONSE_CODE = 39;
    static final int TERMINAL = 41;
    static final int MERCHANT = 42;
    static final int CURRENCY = 49;
    static final int NETWORK_CODE = 70;
    static final int ORIGINAL = 90;

    /** Any other field may hold a token or a card's data. */
    private static final List<Integer> SAFE_TO_KEEP = List.of(
            PROCESSING_CODE,
            AMOUNT,
            SENT_AT,
            TRACE_NUMBER,
            LOCAL_TIME,
            LOCAL_DATE,
            SETTLEMENT_DATE,
            ACQUIRER,
            REFERENCE,
            APPROVAL_CODE,
            RESPONSE_CODE,
            TERMINAL,
            MERCHANT,
            CURRENCY,
            NETWORK_CODE,
            ORIGINAL);

    Message {
        fields = Collections.unmodifiableSortedMap(new TreeMap<>(fields));
    }

    static Message of(String type) {
        return new Message(type, new TreeMap<>());
    }

    /** Null leaves the field out. */
    Message with(int field, @Nullable String value) {
        SortedMap<Integer, String> changed = new TreeMap<>(fields);
        changed.compute(field, (any, old) -> value);
        return new Message(type, changed);
    }

    Optional<String> find(int field) {
        return Optional.ofNullable(fields.get(field));
    }

    String get(int field) {
        return find(field).orElseThrow(() -> new Malformed("the " + type + " lacks field " + field));
    }

    boolean isAnswer() {
        return digit(2) % 2 == 1;
    }

    /** The same for a request, its repeat and their answer: 0420, 0421 and 0430 all give 0430. */
    String answerType() {
        return type.substring(0, 2) + (digit(2) | 1) + (digit(3) & ~1);
    }

    Message asRepeat() {
        return new Message(type.substring(0, 3) + (digit(3) | 1), fields);
    }

    /** The answer to this request, which echoes those of the fields that it has. */
    Message answer(String code, List<Integer> echoed) {
        SortedMap<Integer, String> kept = new TreeMap<>(fields);
        kept.keySet().retainAll(echoed);
        kept.put(RESPONSE_CODE, code);
        return new Message(answerType(), kept);
    }

    /** As JSON, with only the fields that are safe to store. */
    byte[] evidence() {
        Map<String, String> kept = new LinkedHashMap<>(Map.of("mti", type));
        SAFE_TO_KEEP.forEach(field -> find(field).ifPresent(value -> kept.put(field.toString(), value)));
        return Json.write(kept);
    }

    private int digit(int position) {
        return type.charAt(position) - '0';
    }

    /** Leaves out the values, since one is a token. */
    @Override
    public String toString() {
        return type + fields.keySet();
    }
}
