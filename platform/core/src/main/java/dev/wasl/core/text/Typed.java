package dev.wasl.core.text;

import java.util.regex.Pattern;

/** Text as a person types or pastes it. */
public final class Typed {
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]");

    private Typed() {}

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
