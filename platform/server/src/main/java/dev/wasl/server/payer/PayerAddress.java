package dev.wasl.server.payer;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * An address under {@code /pay}, read leniently: links get retyped, cut short and pasted with their sentence's
 * punctuation.
 */
record PayerAddress(String token, Kind kind) {
    private static final Pattern PATH = Pattern.compile("(?is)[^0-9a-z]*([0-9a-z]{26})(.*)");

    enum Kind {
        /** The link that the merchant gave out. */
        LINK,
        /** The payer has chosen to go to the gateway. */
        CHECKOUT,
        /** The payer comes back from the gateway. */
        RETURN,
        /** The page looks for news, or changes its language. */
        STATUS,
        RETRY
    }

    /** An unknown ending may be a damaged return, whose payer has paid and must not be sent to pay again. */
    static Optional<PayerAddress> parse(String afterPay) {
        Matcher parts = PATH.matcher(afterPay);
        if (!parts.matches()) {
            return Optional.empty();
        }
        // No token has an O, an I or an L, so those are misread digits.
        String token = StringUtils.replaceChars(parts.group(1).toUpperCase(Locale.ROOT), "OIL", "011");
        Kind kind = switch (parts.group(2).toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "")) {
            case "" -> Kind.LINK;
            case "checkout" -> Kind.CHECKOUT;
            case "status" -> Kind.STATUS;
            case "retry" -> Kind.RETRY;
            default -> Kind.RETURN;
        };
        return Optional.of(new PayerAddress(token, kind));
    }
}
