package dev.wasl.core.payments;

import dev.wasl.core.support.TypedText;
import dev.wasl.spi.InvalidField;
import java.net.IDN;
import java.util.regex.Pattern;

/** E-mail addresses as people type and paste them. */
public final class Emails {
    private static final String WORD = "[\\w!#$%&'*+/=?^`{|}~-]+";
    private static final String LABEL = "\\p{Alnum}([\\p{Alnum}-]*\\p{Alnum})?";
    private static final Pattern ADDRESS =
            Pattern.compile(WORD + "(\\." + WORD + ")*@(" + LABEL + "\\.)+\\p{Alpha}[\\p{Alnum}-]+");

    private Emails() {}

    /** The address in ASCII, the only form that every gateway takes. */
    public static String normalize(String field, String typed) {
        String address = cleaned(typed);
        if (!ADDRESS.matcher(address).matches()) {
            throw new InvalidField(field, "must be an e-mail address in Latin letters, such as name@example.com");
        }
        return address;
    }

    static boolean isAddress(String typed) {
        return ADDRESS.matcher(cleaned(typed)).matches();
    }

    /** As {@link #normalize}, of text that may be no address at all. */
    public static String cleaned(String typed) {
        String text = TypedText.trimmed(typed);
        int at = text.lastIndexOf('@') + 1;
        try {
            return text.contains(" ")
                    ? text
                    : TypedText.compact(text.substring(0, at)) + IDN.toASCII(TypedText.compact(text.substring(at)));
        } catch (IllegalArgumentException notADomain) {
            return text;
        }
    }
}
