package dev.wasl.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.support.Rejection;
import dev.wasl.server.config.Operator;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.InvalidField;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.bcrypt.BCrypt;

/** Passwords under bcrypt. A check is slow on purpose, so one runs at a time: the other cores belong to payments. */
public final class Passwords {
    private static final int COST = 12;
    private static final int MIN_LENGTH = 10;
    private static final int MAX_BYTES = 72;
    private static final int MAX_WAITING = 8;

    /** No password has it. Checking it makes an unknown name take as long as a known one. */
    private static final String DUMMY_HASH = BCrypt.gensalt(COST) + ".".repeat(31);

    private final Semaphore waiting = new Semaphore(MAX_WAITING);

    /** @throws InvalidField if it is too short, or longer than bcrypt reads */
    public static String hash(String password) {
        if (password.length() < MIN_LENGTH || password.getBytes(UTF_8).length > MAX_BYTES) {
            throw new InvalidField(
                    "the password",
                    "must have at least " + MIN_LENGTH + " characters and at most " + MAX_BYTES + " bytes");
        }
        return BCrypt.hashpw(password, BCrypt.gensalt(COST));
    }

    /** For a password that was typed twice into a form. */
    public String hashChosen(String password, String again) {
        if (!password.equals(again)) {
            throw new Problem(422, "passwords_differ", "");
        }
        try {
            return inTurn(() -> hash(password));
        } catch (InvalidField e) {
            throw new Problem(422, "bad_password", "");
        }
    }

    boolean matches(@Nullable Operator operator, String password) {
        String hash = operator == null ? DUMMY_HASH : operator.passwordHash().reveal();
        return inTurn(() -> password.getBytes(UTF_8).length <= MAX_BYTES && BCrypt.checkpw(password, hash));
    }

    /** @throws Rejection if too many are waiting */
    private <T> T inTurn(Supplier<T> work) {
        if (!waiting.tryAcquire()) {
            throw new Rejection(Rejection.Code.OVERLOADED, "too many people are logging in at once");
        }
        try {
            synchronized (this) {
                return work.get();
            }
        } finally {
            waiting.release();
        }
    }
}
