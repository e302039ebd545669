package dev.wasl.spi.notice;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Secret;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;

record HexSignature(Function<Secret, String> sign, Supplier<String> text, List<String> claimed) implements Signature {
    @Override
    public boolean isMadeWith(Secret key) {
        byte[] expected = sign.apply(key).getBytes(UTF_8);
        return claimed.stream()
                .anyMatch(hex -> MessageDigest.isEqual(
                        expected, hex.toLowerCase(Locale.ROOT).getBytes(UTF_8)));
    }

    @Override
    public String signedText() {
        return text.get();
    }
}
