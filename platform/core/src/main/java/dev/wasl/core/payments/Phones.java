package dev.wasl.core.payments;

import dev.wasl.core.support.TypedText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Phone numbers as people type them. */
public final class Phones {
    private static final Pattern DECORATION = Pattern.compile("[\\p{Pd}().]");
    private static final Pattern EGYPTIAN_MOBILE = Pattern.compile("(?:\\+20|0020|20|\\+2)?0?(1[0125]\\d{8})");
    private static final Pattern INTERNATIONAL = Pattern.compile("(?:\\+|00)([1-9]\\d{6,14})");

    private Phones() {}

    /** In international form where the country is certain, and otherwise as it was typed. */
    public static String normalize(String typed) {
        String plain = DECORATION.matcher(TypedText.compact(typed)).replaceAll("");
        Matcher egyptian = EGYPTIAN_MOBILE.matcher(plain);
        if (egyptian.matches()) {
            return "+20" + egyptian.group(1);
        }
        Matcher international = INTERNATIONAL.matcher(plain);
        return international.matches() ? "+" + international.group(1) : typed;
    }
}
