package dev.wasl.server.statement;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** A cell's text, without the differences that a reader cannot see or does not mind. */
public final class HeaderText {
    private static final Pattern NOT_A_LETTER = Pattern.compile("[^\\p{L}\\p{N}]|ـ");

    private HeaderText() {}

    /** With ASCII digits, spaces and signs, without direction marks, and stripped. */
    static String clean(String text) {
        if (isAscii(text)) {
            return text.strip();
        }
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC);
        StringBuilder clean = new StringBuilder();
        for (int i = 0; i < plain.length(); i++) {
            char each = plain.charAt(i);
            if (Character.isDigit(each)) {
                clean.append(Character.digit(each, 10));
            } else if (Character.isSpaceChar(each)) {
                clean.append(' ');
            } else if (Character.getType(each) != Character.FORMAT) {
                clean.append(each == '−' || each == '–' ? '-' : each);
            }
        }
        return clean.toString().strip();
    }

    /** What is left of a header or a word without case, spacing, punctuation, accents and Arabic's optional marks. */
    public static String key(String text) {
        return NOT_A_LETTER
                .matcher(Normalizer.normalize(clean(text), Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT)
                .replace('ة', 'ه')
                .replace('ى', 'ي');
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 127) {
                return false;
            }
        }
        return true;
    }
}
