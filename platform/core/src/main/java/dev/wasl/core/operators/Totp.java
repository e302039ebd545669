package dev.wasl.core.operators;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.eatthepath.otp.TimeBasedOneTimePasswordGenerator;
import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import java.net.URI;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.binary.Base32;

/**
 * The codes of an authenticator app, by RFC 6238: six digits for each step of 30 seconds.
 *
 * @param secret 160 bits in base32
 */
public record Totp(Secret secret) {
    private static final TimeBasedOneTimePasswordGenerator GENERATOR = new TimeBasedOneTimePasswordGenerator();
    private static final long STEP_SECONDS = GENERATOR.getTimeStep().toSeconds();
    private static final SecureRandom RANDOM = new SecureRandom();

    public Totp {
        if (!secret.reveal().matches("[A-Z2-7]{32}")) {
            throw new InvalidField("secret", "must be 32 characters of base32");
        }
    }

    public static Totp generate() {
        byte[] key = new byte[20];
        RANDOM.nextBytes(key);
        return new Totp(new Secret(new Base32().encodeToString(key)));
    }

    /** What the app scans. */
    public URI setupUri(String account) {
        return URI.create("otpauth://totp/Wasl:" + Form.escape(account).replace("+", "%20") + "?issuer=Wasl&secret="
                + secret.reveal());
    }

    public String codeAt(Instant time) {
        try {
            return GENERATOR.generateOneTimePasswordString(
                    new SecretKeySpec(new Base32().decode(secret.reveal()), GENERATOR.getAlgorithm()),
                    time,
                    Locale.ROOT);
        } catch (InvalidKeyException e) {
            throw new AssertionError("HMAC takes any key", e);
        }
    }

    /** The step that has this code. A phone's clock may be one step away. */
    OptionalLong stepOf(String code, Instant now) {
        long current = now.getEpochSecond() / STEP_SECONDS;
        return LongStream.rangeClosed(current - 1, current + 1)
                .filter(step -> MessageDigest.isEqual(
                        codeAt(Instant.ofEpochSecond(step * STEP_SECONDS)).getBytes(UTF_8), code.getBytes(UTF_8)))
                .max();
    }
}
