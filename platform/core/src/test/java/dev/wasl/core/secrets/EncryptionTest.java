package dev.wasl.core.secrets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EncryptionTest {
    private static final String SECRET = "sk_live_سر";

    private static Encryption withKeys(Integer... fills) {
        return new Encryption(Stream.of(fills)
                .map(fill -> {
                    byte[] material = new byte[SecretsKey.BYTES];
                    Arrays.fill(material, fill.byteValue());
                    return new SecretsKey(material);
                })
                .toList());
    }

    @Test
    void theFirstKeyEncryptsAndAnyListedKeyDecrypts() {
        byte[] stored = withKeys(1, 2).encrypt(SECRET, "shop");

        assertThat(new String(stored, ISO_8859_1)).doesNotContain("sk_live");
        assertThat(withKeys(1, 2).encrypt(SECRET, "shop")).isNotEqualTo(stored);
        assertThat(withKeys(3, 1).decrypt(stored, "shop")).isEqualTo(SECRET);
        for (Encryption wrong : List.of(withKeys(2), withKeys())) {
            assertThatThrownBy(() -> wrong.decrypt(stored, "shop")).hasMessageContaining("secrets_key lacks the key");
        }
    }

    @Test
    void aSecretCannotBeMovedOrAltered() {
        Encryption encryption = withKeys(1);
        byte[] stored = encryption.encrypt(SECRET, "shop");

        assertThatThrownBy(() -> encryption.decrypt(stored, "other")).hasMessageContaining("another row");
        stored[stored.length / 2] ^= 1;
        assertThatThrownBy(() -> encryption.decrypt(stored, "shop")).hasMessageContaining("altered");
    }

    @Test
    void nothingIsStoredWithoutAKey() {
        assertThatThrownBy(() -> withKeys().encrypt(SECRET, "shop")).hasMessageContaining("secrets_key");
    }
}
