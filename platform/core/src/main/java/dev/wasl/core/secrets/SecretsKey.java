package dev.wasl.core.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.AccessesPartialKey;
import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.aead.AesGcmKey;
import com.google.crypto.tink.aead.AesGcmParameters;
import com.google.crypto.tink.subtle.AesGcmJce;
import com.google.crypto.tink.util.SecretBytes;
import dev.wasl.core.support.Hashes;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;

/** One AES-256-GCM key. What it encrypts starts with the key's id, which is derived from it and is the same on every host. */
public final class SecretsKey {
    public static final int BYTES = 32;

    private final AesGcmKey key;
    private final Aead aead;

    @AccessesPartialKey
    public SecretsKey(byte[] material) {
        MessageDigest digest = Hashes.sha256();
        digest.update("id of a secrets_key".getBytes(UTF_8));
        try {
            key = AesGcmKey.builder()
                    .setParameters(AesGcmParameters.builder()
                            .setKeySizeBytes(BYTES)
                            .setIvSizeBytes(12)
                            .setTagSizeBytes(16)
                            .setVariant(AesGcmParameters.Variant.TINK)
                            .build())
                    .setKeyBytes(SecretBytes.copyFrom(material, InsecureSecretKeyAccess.get()))
                    .setIdRequirement(ByteBuffer.wrap(digest.digest(material)).getInt())
                    .build();
            aead = AesGcmJce.create(key);
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("a secrets_key has " + BYTES + " bytes", e);
        }
    }

    Aead aead() {
        return aead;
    }

    byte[] prefix() {
        return key.getOutputPrefix().toByteArray();
    }

    boolean encrypted(byte[] ciphertext) {
        byte[] prefix = prefix();
        return Arrays.equals(prefix, Arrays.copyOf(ciphertext, prefix.length));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof SecretsKey that && key.equalsKey(that.key);
    }

    @Override
    public int hashCode() {
        return key.getOutputPrefix().hashCode();
    }
}
