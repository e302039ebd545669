package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.notice.Notice;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What someone who holds a genuine notice, but no secret, could make of it. */
final class Tampering {
    private static final int FLIPPED_BYTES = 64;
    private static final int LONGEST_MOVE = 3;
    private static final List<String> BROKEN_BODIES =
            List.of("", "null", "0", "\"text\"", "[]", "{}", "[{}]", "{", "a=%zz&a", "\0\uFFFD", "[".repeat(10_000));

    private final Notice genuine;
    private final Map<String, Notice> altered = new LinkedHashMap<>();

    private Tampering(Notice genuine) {
        this.genuine = genuine;
    }

    /** The altered notices, by a description of what was done. */
    static Map<String, Notice> of(Notice genuine, String signedText) {
        Tampering tampering = new Tampering(genuine);
        List<Field> fields = Field.of(genuine);
        fields.forEach(tampering::changeAndDrop);
        List<Field> values =
                fields.stream().filter(field -> !field.text().isEmpty()).toList();
        for (int i = 1; i < values.size(); i++) {
            tampering.swap(values.get(i - 1), values.get(i));
        }
        for (Field left : values) {
            values.stream()
                    .filter(right -> !right.equals(left) && signedText.contains(left.text() + right.text()))
                    .forEach(right -> tampering.recut(left, right));
        }
        tampering.breakBody();
        return tampering.altered;
    }

    private void changeAndDrop(Field field) {
        String text = field.text();
        altered.put("dropping " + field.name(), field.edit().apply(genuine, null));
        for (String value : List.of("", "true", "false", "-1", "9".repeat(30), text + "0", neighbour(text))) {
            altered.put(
                    "setting " + field.name() + " to '" + value + "'",
                    field.edit().apply(genuine, value));
        }
    }

    private void swap(Field left, Field right) {
        set("swapping " + left.name() + " and " + right.name(), left, right.text(), right, left.text());
    }

    /** Where values are signed with nothing between them, characters can cross over and the signature still fits. */
    private void recut(Field left, Field right) {
        String joined = left.text() + right.text();
        int genuineCut = left.text().length();
        for (int cut = Math.max(0, genuineCut - LONGEST_MOVE);
                cut <= Math.min(joined.length(), genuineCut + LONGEST_MOVE);
                cut++) {
            String first = joined.substring(0, cut);
            String second = joined.substring(cut);
            set(
                    "cutting %s and %s as '%s' and '%s'".formatted(left.name(), right.name(), first, second),
                    left,
                    first,
                    right,
                    second);
        }
    }

    private void breakBody() {
        byte[] body = genuine.body();
        for (int i = 0; i < body.length; i += body.length / FLIPPED_BYTES + 1) {
            byte[] flipped = body.clone();
            flipped[i] ^= 1;
            altered.put("flipping byte " + i, Field.withBody(genuine, flipped));
        }
        altered.put("halving the body", Field.withBody(genuine, Arrays.copyOf(body, body.length / 2)));
        for (String broken : BROKEN_BODIES) {
            altered.put(
                    "replacing the body with '%.20s'".formatted(broken),
                    Field.withBody(genuine, broken.getBytes(UTF_8)));
        }
    }

    private void set(String change, Field left, String leftValue, Field right, String rightValue) {
        altered.put(change, right.edit().apply(left.edit().apply(genuine, leftValue), rightValue));
    }

    /** The same length and shape with another last character, so that it passes a check of its format. */
    private static String neighbour(String text) {
        if (text.isEmpty()) {
            return "x";
        }
        char last = text.charAt(text.length() - 1);
        return text.substring(0, text.length() - 1) + (char) (last + ("9zZ".indexOf(last) < 0 ? 1 : -1));
    }
}
