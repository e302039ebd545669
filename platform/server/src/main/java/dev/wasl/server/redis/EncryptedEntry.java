package dev.wasl.server.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.support.Hashes;
import dev.wasl.spi.Secret;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * A key's name and the cipher of its value, both derived from the request itself. Redis thus holds nothing that can be
 * read, and nothing that could be forged, without that request and its credential.
 */
record EncryptedEntry(String identity) {
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final SecureRandom RANDOM = new SecureRandom();

    byte[] key() {
        return ("wasl:" + Hashes.fingerprint("name " + identity)).getBytes(UTF_8);
    }

    byte[] encrypt(byte[] answer) {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        try {
            byte[] encrypted = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(answer);
            return ByteBuffer.allocate(NONCE_BYTES + encrypted.length)
                    .put(nonce)
                    .put(encrypted)
                    .array();
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every JDK has AES-GCM", e);
        }
    }

    /** Empty unless the value was encrypted for the same request. */
    Optional<byte[]> decrypt(byte[] value) {
        try {
            return value.length < NONCE_BYTES + TAG_BITS / Byte.SIZE
                    ? Optional.empty()
                    : Optional.of(
                            cipher(Cipher.DECRYPT_MODE, value).doFinal(value, NONCE_BYTES, value.length - NONCE_BYTES));
        } catch (GeneralSecurityException forged) {
            return Optional.empty();
        }
    }

    private Cipher cipher(int mode, byte[] nonceFirst) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                mode,
                new SecretKeySpec(HexFormat.of().parseHex(Hashes.fingerprint("cipher " + identity)), "AES"),
                new GCMParameterSpec(TAG_BITS, nonceFirst, 0, NONCE_BYTES));
        return cipher;
    }

    @Override
    public String toString() {
        return Secret.MASK;
    }
}
