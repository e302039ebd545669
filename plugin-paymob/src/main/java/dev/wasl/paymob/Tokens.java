package dev.wasl.paymob;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Secret;
import java.util.regex.Pattern;

/** Card tokens, and the secrets that open a checkout, which Paymob puts in members of their own and in URLs. */
final class Tokens {
    private static final String NAME = "(?:token|client_?[sS]ecret)";
    private static final Pattern VALUE =
            Pattern.compile("((?:" + NAME + "|\"key)\"\\s*+:\\s*+\")[^\"\\\\]++|(" + NAME + "=)[^&\"\\\\]++");

    private Tokens() {}

    /** The JSON with each of them masked, and all else as it was written. */
    static byte[] masked(byte[] json) {
        String text = new String(json, UTF_8);
        // Most callbacks have none, and these searches cost far less than the pattern.
        return text.contains("token") || text.contains("ecret") || text.contains("\"key\"")
                ? VALUE.matcher(text).replaceAll("$1$2" + Secret.MASK).getBytes(UTF_8)
                : json;
    }
}
