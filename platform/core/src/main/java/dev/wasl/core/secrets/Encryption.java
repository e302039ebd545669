package dev.wasl.core.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.support.Rejection;
import java.security.GeneralSecurityException;
import java.util.List;

/**
 * Encrypts secrets for the database. The first key encrypts, and any of them decrypts.
 *
 * <p>Each secret is bound to its owner, a text such as {@code "account shop/main"}, so a ciphertext that is copied to another row cannot be read there.
 */
public final class Encryption {
    private volatile List<SecretsKey> keys;

    public Encryption(List<SecretsKey> keys) {
        this.keys = List.copyOf(keys);
    }

    /** Takes up an edit of the configuration. */
    public void use(List<SecretsKey> edited) {
        keys = List.copyOf(edited);
    }

    public boolean hasKey() {
        return !keys.isEmpty();
    }

    /** For refusing a request early, if it would later have a secret to store. */
    public void requireKey() {
        primary();
    }

    public byte[] encrypt(String text, String owner) {
        try {
            return primary().aead().encrypt(text.getBytes(UTF_8), owner.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every JDK has AES-GCM", e);
        }
    }

    /** @throws Rejection that says to try again, since the secret is intact once the right key is back */
    public String decrypt(byte[] ciphertext, String owner) {
        SecretsKey key = keys.stream()
                .filter(each -> each.encrypted(ciphertext))
                .findFirst()
                .orElseThrow(() -> unreadable("this host's secrets_key lacks the key that encrypted it"));
        try {
            return new String(key.aead().decrypt(ciphertext, owner.getBytes(UTF_8)), UTF_8);
        } catch (GeneralSecurityException e) {
            throw unreadable("it was altered in the database, or belongs to another row");
        }
    }

    SecretsKey primary() {
        return keys.stream()
                .findFirst()
                .orElseThrow(
                        () -> new Rejection(
                                Rejection.Code.INVALID_STATE,
                                "this host cannot store a secret until its configuration has a secrets_key; `openssl rand -base64 32` makes one"));
    }

    private static Rejection unreadable(String reason) {
        return new Rejection(Rejection.Code.OVERLOADED, "a stored secret cannot be read: " + reason);
    }
}
