package dev.wasl.core.merchants;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.Form;
import dev.wasl.spi.Secret;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Takes an account's secrets out of whatever is stored or logged, however a query or JSON would spell them. */
public final class Masker {
    /** One character for each byte, so that a body which is not UTF-8 comes through unchanged. */
    private final List<String> spellings;

    private final List<Secret> secrets;

    public Masker(List<Secret> secrets) {
        this.secrets = secrets;
        spellings = secrets.stream()
                .map(Secret::reveal)
                .flatMap(secret -> Stream.of(secret, Form.escape(secret), secret.replace("/", "\\/")))
                .map(spelling -> new String(spelling.getBytes(UTF_8), ISO_8859_1))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    Masker with(Secret another) {
        return new Masker(Stream.concat(secrets.stream(), Stream.of(another)).toList());
    }

    public byte[] mask(byte[] bytes) {
        String text = new String(bytes, ISO_8859_1);
        String masked = text;
        for (String spelling : spellings) {
            masked = masked.replace(spelling, Secret.MASK);
        }
        return masked.equals(text) ? bytes : masked.getBytes(ISO_8859_1);
    }

    public String mask(String text) {
        return new String(mask(text.getBytes(UTF_8)), UTF_8);
    }

    /** Masks before it shortens, so that no half of a secret is left. */
    public String excerpt(String text) {
        return Excerpt.of(mask(text));
    }
}
