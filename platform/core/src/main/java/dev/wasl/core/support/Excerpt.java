package dev.wasl.core.support;

import java.util.regex.Pattern;

/** Outside text, made fit for one line of a log or a column of a table. */
public final class Excerpt {
    private static final int MAX = 300;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]+");

    private Excerpt() {}

    public static String of(String text) {
        return of(text, MAX);
    }

    public static String of(String text, int max) {
        String start = text.length() > max ? text.substring(0, max) + "…" : text;
        return UNPRINTABLE.matcher(start).replaceAll(" ").strip();
    }
}
