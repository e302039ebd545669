package dev.wasl.core.onboarding;

import static dev.wasl.core.schema.Tables.STORED_MERCHANTS;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.wasl.core.onboarding.StoredMerchant.Account;
import dev.wasl.core.onboarding.StoredMerchant.Endpoint;
import dev.wasl.core.onboarding.StoredMerchant.HashedKey;
import dev.wasl.core.onboarding.StoredMerchant.Profile;
import dev.wasl.core.schema.tables.records.StoredMerchantsRecord;
import dev.wasl.core.secrets.EncryptedColumn;
import dev.wasl.core.secrets.Encryption;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Rejection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jooq.JSON;
import org.jspecify.annotations.Nullable;

/**
 * A stored merchant's row. The whole document is encrypted. Its outline, without the secrets, is kept in the clear
 * too, so that a host with the wrong key still knows which accounts to hold back and which events to queue.
 */
public final class StoredMerchantFormat {
    public static final EncryptedColumn<StoredMerchantsRecord> SECRETS =
            new EncryptedColumn<>(STORED_MERCHANTS.SECRETS, row -> "merchant " + row.getId());

    private static final int MAX_CHARACTERS = 64 << 10;

    @JsonIgnoreProperties(ignoreUnknown = true)
    private record Document(Profile profile, List<Account> accounts, List<Endpoint> endpoints, List<HashedKey> keys) {}

    private StoredMerchantFormat() {}

    static StoredMerchantsRecord write(StoredMerchant merchant, Encryption encryption) {
        String whole = Codec.store(
                        new Document(merchant.profile(), merchant.accounts(), merchant.endpoints(), merchant.keys()))
                .data();
        if (whole.length() > MAX_CHARACTERS) {
            throw new Rejection(
                    Rejection.Code.INVALID_STATE,
                    "a merchant's settings may have at most " + MAX_CHARACTERS + " characters in all");
        }
        StoredMerchantsRecord row = new StoredMerchantsRecord()
                .setId(merchant.id())
                .setPartner(merchant.partner())
                .setCreatedAt(merchant.createdAt())
                .setOutline(Codec.store(outline(merchant)));
        return SECRETS.write(encryption, row, whole);
    }

    static StoredMerchant read(StoredMerchantsRecord row, Encryption encryption) {
        try {
            return read(row, JSON.json(SECRETS.read(encryption, row)), null);
        } catch (Rejection e) {
            return read(row, row.getOutline(), e.getMessage());
        }
    }

    private static StoredMerchant read(StoredMerchantsRecord row, JSON json, @Nullable String unreadable) {
        Document document = Codec.load(json, Document.class);
        return new StoredMerchant(
                row.getId(),
                row.getPartner(),
                row.getVersion(),
                row.getCreatedAt(),
                document.profile(),
                document.accounts(),
                document.endpoints(),
                document.keys(),
                unreadable);
    }

    /** A webhook's or an endpoint's URL may be its credential. */
    private static Document outline(StoredMerchant merchant) {
        Profile profile = merchant.profile();
        Map<String, Object> settings = new LinkedHashMap<>(profile.settings());
        settings.remove("alerts");
        return new Document(
                new Profile(settings, profile.suspended(), profile.logoType()),
                merchant.accounts().stream()
                        .map(each -> new Account(each.name(), each.plugin(), Map.of(), each.seniority()))
                        .toList(),
                merchant.endpoints().stream()
                        .map(each -> new Endpoint(
                                each.id(),
                                "https://unreadable.invalid/" + each.id(),
                                each.events(),
                                List.of(),
                                null,
                                each.createdAt()))
                        .toList(),
                merchant.keys());
    }
}
