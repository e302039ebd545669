package dev.wasl.core.support;

import java.util.regex.Pattern;

/** Text as a person types or pastes it. */
public final class TypedText {
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]");

    private static final Pattern MARKS = Pattern.compile("[\\p{Cf}&&[^\\u200C\\u200D]]");

    private TypedText() {}

    /** Without outer spaces or invisible marks, but with the joiners that Persian and emoji need. */
    public static String withoutMarks(String typed) {
        return MARKS.matcher(typed).replaceAll("").replaceAll("\\p{Zs}", " ").strip();
    }

    /** With the digits of any script as 0 to 9, and without spaces or the marks that set the direction of text. */
    public static String compact(String typed) {
        StringBuilder plain = new StringBuilder();
        SPACE.matcher(trimmed(typed))
                .replaceAll("")
                .codePoints()
                .forEach(c -> plain.appendCodePoint(Character.isDigit(c) ? '0' + Character.digit(c, 10) : c));
        return plain.toString();
    }

    public static String trimmed(String typed) {
        return SPACE.matcher(INVISIBLE.matcher(typed).replaceAll(""))
                .replaceAll(" ")
                .strip();
    }
}
