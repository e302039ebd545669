package dev.wasl.paymob;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.AccessToken;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.notice.Signature;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One account. The integrations map the merchant's names for its methods to Paymob's ids. */
record PaymobSettings(
        Region region,
        String baseUrl,
        boolean live,
        Secret secretKey,
        String publicKey,
        Secret apiKey,
        List<Secret> hmacSecrets,
        Map<String, String> integrations,
        @Nullable String authIntegration,
        @Nullable String motoIntegration,
        @Nullable String owner,
        Owners owners,
        AccessToken token) {

    static PaymobSettings read(Settings settings, Map<String, Owners> ownersByKey) {
        Region region = Region.named(settings.optionalText("region").orElse("egypt"));
        Map<String, String> integrations = settings.section("integrations");
        if (!integrations.values().stream().allMatch(PaymobTransaction::isNumber)) {
            throw new InvalidField("integrations", "must give each method's integration id, a whole number");
        }
        String authIntegration = ownIntegration(settings, "auth_integration", integrations.values());
        String motoIntegration = ownIntegration(
                settings,
                "moto_integration",
                Stream.concat(integrations.values().stream(), Stream.ofNullable(authIntegration))
                        .toList());
        String owner = settings.optionalText("owner").orElse(null);
        if (owner != null && !PaymobTransaction.isNumber(owner)) {
            throw new InvalidField("owner", "must be a whole number");
        }
        String otherMode = settings.live() ? "test" : "live";
        for (String key : List.of("secret_key", "public_key")) {
            if (settings.text(key).matches("([a-z]+_)?[sp]k_" + otherMode + "_.*")) {
                throw new InvalidField(key, "is a " + otherMode + " key, which does not fit the merchant's mode");
            }
        }
        String baseUrl = settings.baseUrl(region.url);
        Secret apiKey = settings.secret("api_key");
        Owners owners = ownersByKey.computeIfAbsent(
                Signature.digestOf("SHA-256", baseUrl + " " + apiKey.reveal()), key -> new Owners());
        return new PaymobSettings(
                region,
                baseUrl,
                settings.live(),
                settings.secret("secret_key"),
                settings.text("public_key"),
                apiKey,
                settings.signingSecrets("hmac_secret"),
                integrations,
                authIntegration,
                motoIntegration,
                owner,
                owners,
                new AccessToken());
    }

    private static @Nullable String ownIntegration(Settings settings, String key, Collection<String> others) {
        String id = settings.optionalText(key).orElse(null);
        if (id != null && (!PaymobTransaction.isNumber(id) || others.contains(id))) {
            throw new InvalidField(
                    key, "must be an integration id that is not under integrations, or used for anything else");
        }
        return id;
    }

    /** The merchant's name for an integration; empty if it is not one of this account's. */
    Optional<String> method(String integrationId) {
        return integrations.keySet().stream()
                .filter(name -> integrationId.equals(integrations.get(name)))
                .findFirst()
                .or(() -> Optional.of("card")
                        .filter(any -> integrationId.equals(authIntegration) || integrationId.equals(motoIntegration)));
    }

    /** Every integration whose money is this account's. */
    List<String> integrationIds() {
        return Stream.concat(
                        integrations.values().stream(),
                        Stream.of(authIntegration, motoIntegration).filter(Objects::nonNull))
                .distinct()
                .toList();
    }

    /** For requests that change something. These take the secret key, where reads take the token of a {@link Login}. */
    static Client writer(Account<PaymobSettings> account) {
        PaymobSettings settings = account.settings();
        return Client.of(account, settings.baseUrl())
                .header("authorization", "Token " + settings.secretKey().reveal());
    }
}
