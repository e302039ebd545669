package dev.wasl.server.console.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.request.Refusal;
import dev.wasl.server.config.Operator;
import dev.wasl.spi.InvalidField;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.crypto.bcrypt.BCrypt;

/** Passwords under bcrypt. A check is slow on purpose, so one runs at a time: the other cores belong to payments. */
public final class Passwords {
    private static final Logger LOG = LoggerFactory.getLogger(Passwords.class);
    private static final Pattern HASH = Pattern.compile("\\$2[aby]\\$(0[4-9]|1[0-6])\\$[./A-Za-z0-9]{53}");
    private static final int COST = 12;
    private static final int FEWEST_CHARACTERS = 10;
    private static final int MOST_BYTES = 72;
    private static final int MOST_WAITING = 8;

    /** No password has it. Checking it makes an unknown name take as long as a known one. */
    private static final String DECOY = BCrypt.gensalt(COST) + ".".repeat(31);

    private final Semaphore waiting = new Semaphore(MOST_WAITING);

    /** @throws InvalidField if it is too short, or longer than bcrypt reads */
    public static String hash(String password) {
        if (password.length() < FEWEST_CHARACTERS || password.getBytes(UTF_8).length > MOST_BYTES) {
            throw new InvalidField(
                    "the password",
                    "must have at least " + FEWEST_CHARACTERS + " characters and at most " + MOST_BYTES + " bytes");
        }
        return BCrypt.hashpw(password, BCrypt.gensalt(COST));
    }

    /** @throws Refusal if too many checks are waiting */
    boolean matches(@Nullable Operator operator, String password) {
        if (!waiting.tryAcquire()) {
            throw new Refusal(Refusal.Code.OVERLOADED, "too many people are logging in at once");
        }
        try {
            synchronized (this) {
                return password.getBytes(UTF_8).length <= MOST_BYTES && BCrypt.checkpw(password, hashOf(operator));
            }
        } finally {
            waiting.release();
        }
    }

    private static String hashOf(@Nullable Operator operator) {
        if (operator == null) {
            return DECOY;
        }
        if (!HASH.matcher(operator.passwordHash().reveal()).matches()) {
            LOG.error(
                    "{} cannot log in: their password_hash is not one that `wasl hash-password` prints",
                    operator.name());
            return DECOY;
        }
        return operator.passwordHash().reveal();
    }
}
