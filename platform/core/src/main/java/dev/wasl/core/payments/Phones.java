package dev.wasl.core.payments;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.PhoneNumberUtil.PhoneNumberFormat;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import dev.wasl.core.support.TypedText;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Phone numbers as people type them. */
public final class Phones {
    private static final Pattern DECORATION = Pattern.compile("[\\p{Pd}().]");
    private static final Pattern EGYPTIAN_MOBILE = Pattern.compile("(?:\\+20|0020|20|\\+2)?0?(1[0125]\\d{8})");
    private static final Pattern INTERNATIONAL = Pattern.compile("(?:\\+|00)([1-9]\\d{6,14})");

    private Phones() {}

    /** In E.164 form where the country is certain, and otherwise as it was typed. */
    public static String normalize(String typed) {
        String number = withPlusPrefix(typed);
        // The library's metadata is slow to load, so Egyptian mobiles, the usual case, do without it.
        if (EGYPTIAN_MOBILE.matcher(number).matches()
                || !INTERNATIONAL.matcher(number).matches()) {
            return number;
        }
        try {
            PhoneNumberUtil library = PhoneNumberUtil.getInstance();
            PhoneNumber parsed = library.parse(number, null);
            return library.isValidNumber(parsed) ? library.format(parsed, PhoneNumberFormat.E164) : number;
        } catch (NumberParseException e) {
            return number;
        }
    }

    /** What to search for. Older payments hold a number with the trunk prefix that was typed, as in +44 (0)20. */
    public static List<String> storedForms(String typed) {
        return List.of(normalize(typed), withPlusPrefix(typed));
    }

    private static String withPlusPrefix(String typed) {
        String plain = DECORATION.matcher(TypedText.compact(typed)).replaceAll("");
        Matcher egyptian = EGYPTIAN_MOBILE.matcher(plain);
        if (egyptian.matches()) {
            return "+20" + egyptian.group(1);
        }
        Matcher international = INTERNATIONAL.matcher(plain);
        return international.matches() ? "+" + international.group(1) : typed;
    }
}
