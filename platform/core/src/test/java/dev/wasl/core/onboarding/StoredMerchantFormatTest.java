package dev.wasl.core.onboarding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.schema.tables.records.StoredMerchantsRecord;
import dev.wasl.core.secrets.Encryption;
import dev.wasl.core.secrets.SecretsKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StoredMerchantFormatTest {
    private static final String DOCUMENT = """
            {"profile":{"settings":{"mode":"test","alerts":{"webhook":"https://chat.example/hidden"}},"suspended":true,"logo_type":"image/png"},\
            "accounts":[{"name":"main","plugin":"acme","settings":{"api_key":"hidden"},"seniority":"acc_1"}],\
            "endpoints":[{"id":"ep_1","url":"https://shop.example/hidden","events":["payment.paid"],"secrets":["whsec_hidden"],\
            "overlap_ends":"2027-01-02T00:00:00Z","created_at":"2027-01-01T00:00:00Z"}],\
            "keys":[{"id":"key_1","name":"till","hash":"ab12","last_four":"cdef","scopes":["pay"],"created_at":"2027-01-01T00:00:00Z"}]}""";

    private final Encryption encryption = new Encryption(List.of(new SecretsKey(new byte[SecretsKey.BYTES])));

    @Test
    void theStoredFormIsPinnedAndANewerHostsFieldsAreIgnored() {
        for (String stored : List.of(
                DOCUMENT,
                DOCUMENT.replaceAll("\\{\"(profile|settings\":\\{\"mode|name|id)\"", "{\"later\":1,\"$1\""))) {
            assertThat(StoredMerchantFormat.SECRETS.read(encryption, rewritten(stored)))
                    .isEqualTo(DOCUMENT);
        }
    }

    @Test
    void secretsThatAreCopiedToAnotherMerchantLeaveOnlyItsOutline() {
        StoredMerchantsRecord row = rewritten(DOCUMENT).setId("other").setVersion(1L);

        StoredMerchant read = StoredMerchantFormat.read(row, encryption);

        assertThat(row.getOutline().data()).doesNotContain("hidden");
        assertThat(read.unreadable()).contains("another row");
        assertThat(read.accounts()).containsExactly(new StoredMerchant.Account("main", "acme", Map.of(), "acc_1"));
        assertThat(read.endpoints()).flatMap(StoredMerchant.Endpoint::events).containsExactly("payment.paid");
    }

    private StoredMerchantsRecord rewritten(String document) {
        StoredMerchantsRecord row =
                new StoredMerchantsRecord().setId("shop").setVersion(1L).setCreatedAt(Instant.EPOCH);
        StoredMerchantFormat.SECRETS.write(encryption, row, document);
        return StoredMerchantFormat.write(StoredMerchantFormat.read(row, encryption), encryption);
    }
}
