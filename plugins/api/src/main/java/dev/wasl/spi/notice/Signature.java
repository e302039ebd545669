package dev.wasl.spi.notice;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Secret;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A notice's claim that some text was signed. The factories compare in constant time, and take hex in either case. */
public interface Signature {
    boolean isMadeWith(Secret key);

    /** What was signed, and nothing else. Notices with the same text count as copies of one. It holds no secret. */
    String signedText();

    /** Override it if a notice makes several claims of which one is enough: give only the texts that the key signed. */
    default List<String> textsSignedWith(Secret key) {
        return isMadeWith(key) ? List.of(signedText()) : List.of();
    }

    /** Whether every byte of the body is known to be signed. False is always safe. */
    default boolean covers(byte[] body) {
        return false;
    }

    /** An HMAC such as {@code HmacSHA256}, keyed with the secret as text. One of the claimed values must match. */
    static Signature hmac(String algorithm, byte[] text, List<String> claimedHex) {
        return new HexSignature(key -> hmacOf(algorithm, key, text), text, claimedHex);
    }

    /** A plain digest such as {@code SHA-256} of a text that has the secret between its two parts. */
    static Signature digest(String algorithm, String before, String after, String claimedHex) {
        return new HexSignature(
                key -> digestOf(algorithm, before + key.reveal() + after),
                (before + Secret.MASK + after).getBytes(UTF_8),
                List.of(claimedHex));
    }

    /** In lower-case hex, for signing requests and simulated notices. */
    static String hmacOf(String algorithm, Secret key, byte[] text) {
        try {
            Mac mac = Mac.getInstance(algorithm);
            mac.init(new SecretKeySpec(key.reveal().getBytes(UTF_8), algorithm));
            return HexFormat.of().formatHex(mac.doFinal(text));
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** In lower-case hex, of the text in UTF-8. */
    static String digestOf(String algorithm, String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
