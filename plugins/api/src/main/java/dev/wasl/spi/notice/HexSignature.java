package dev.wasl.spi.notice;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Secret;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record HexSignature(Function<Secret, String> sign, byte[] text, List<String> claimed) implements Signature {
    @Override
    public boolean isMadeWith(Secret key) {
        byte[] expected = sign.apply(key).getBytes(UTF_8);
        return claimed.stream()
                .anyMatch(hex -> MessageDigest.isEqual(
                        expected, hex.toLowerCase(Locale.ROOT).getBytes(UTF_8)));
    }

    @Override
    public String signedText() {
        return new String(text, UTF_8);
    }

    @Override
    public boolean covers(byte[] body) {
        int start = text.length - body.length;
        return start >= 0 && Arrays.equals(text, start, text.length, body, 0, body.length);
    }
}
