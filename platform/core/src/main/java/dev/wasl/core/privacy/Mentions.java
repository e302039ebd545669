package dev.wasl.core.privacy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Index keys for the e-mail addresses and phone numbers in a text. Any part of a text has only keys that the whole has.
 * So a body that lacks one of an address's keys cannot hold the address. Keys are stored, so a change here must set
 * {@code notice_bodies.mentions} back to null.
 */
final class Mentions {
    /** Gateways write a number with or without its country's code, and this many digits are the same in both. */
    static final int PHONE_ENDING = 9;

    /** The only key of a body that is too large to index, and so is always searched. */
    static final int ANYTHING = 0;

    private static final Pattern AT = Pattern.compile("@|%40");
    private static final Pattern DIGITS = Pattern.compile("\\d{" + PHONE_ENDING + ",}");

    /** How much of what comes before an at sign makes a key. Nothing says where in a body an address starts. */
    private static final List<Integer> LENGTHS = List.of(1, 2, 4, 8, 16);

    private Mentions() {}

    static Integer[] keysOf(String merchant, byte[] bytes) {
        String text = new String(bytes, ISO_8859_1).toLowerCase(Locale.ROOT);
        Set<Integer> keys = new TreeSet<>();
        for (Matcher at = AT.matcher(text); at.find(); ) {
            for (int length : LENGTHS) {
                if (length <= at.start()) {
                    keys.add(key(merchant, text.substring(at.start() - length, at.end())));
                }
            }
        }
        for (Matcher digits = DIGITS.matcher(text); digits.find(); ) {
            for (int end = digits.start() + PHONE_ENDING; end <= digits.end(); end++) {
                keys.add(key(merchant, text.substring(end - PHONE_ENDING, end)));
            }
        }
        return keys.toArray(Integer[]::new);
    }

    /** The language fixes this hash for good. */
    private static int key(String merchant, String part) {
        return (merchant + " " + part).hashCode();
    }
}
