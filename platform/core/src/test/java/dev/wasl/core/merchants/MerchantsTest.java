package dev.wasl.core.merchants;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MerchantsTest {
    private static final List<String> PLUGINS = List.of("one", "two");
    private static final int MERCHANTS = 12;

    private record Plugin(@Override String id) implements Provider<String> {
        @Override
        public String settings(Settings settings) {
            return "";
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void afterAnyChangesItFindsTheLatestOfEachMerchantAndNothingOlder(long seed) {
        Random random = new Random(seed);
        Map<String, Merchant> latest = new LinkedHashMap<>();
        Merchants merchants = new Merchants(List.of(), List.of());
        for (int change = 0; change < 150; change++) {
            Merchant changed = merchant(random.nextInt(MERCHANTS), random);
            Merchants before = merchants;
            Merchant old = latest.put(changed.id(), changed);

            merchants = merchants.withStored(List.of(changed));

            assertHolds(merchants, latest.values());
            assertThat(before.merchant(changed.id())).isEqualTo(Optional.ofNullable(old));
            if (old != null) {
                assertThat(merchants.withKey(old.keys().get(0).hash())).isEmpty();
            }
        }
    }

    private static void assertHolds(Merchants merchants, Collection<Merchant> expected) {
        List<GatewayAccount<?>> accounts = expected.stream()
                .flatMap(merchant -> merchant.accounts().values().stream())
                .toList();
        assertThat(merchants.all()).containsExactlyElementsOf(expected);
        expected.forEach(merchant ->
                assertThat(merchants.withKey(merchant.keys().get(0).hash())).containsSame(merchant));
        assertThat(IntStream.range(0, MERCHANTS * PLUGINS.size())
                        .mapToObj(merchants::account)
                        .<GatewayAccount<?>>flatMap(Optional::stream))
                .containsExactlyInAnyOrderElementsOf(accounts);
        for (String plugin : PLUGINS) {
            assertThat(merchants.accountsOf(plugin))
                    .isSortedAccordingTo(GatewayAccount.BY_SENIORITY)
                    .containsExactlyInAnyOrderElementsOf(accounts.stream()
                            .filter(account -> account.pluginId().equals(plugin))
                            .toList());
        }
        for (GatewayAccount<?> account : accounts) {
            assertThat(merchants.sharesSigningSecret(account))
                    .isEqualTo(accounts.stream()
                                    .filter(other -> other.signingSecrets().equals(account.signingSecrets()))
                                    .count()
                            > 1);
        }
    }

    /** With a new key. Secrets and seniorities are few, so that some are shared. */
    private static Merchant merchant(int number, Random random) {
        String id = "merchant" + number;
        Map<String, GatewayAccount<?>> accounts = new HashMap<>();
        for (String plugin : PLUGINS) {
            if (random.nextInt(3) > 0) {
                accounts.put(
                        plugin,
                        new GatewayAccount<>(
                                new Registration(
                                        null, number * PLUGINS.size() + PLUGINS.indexOf(plugin), null, () -> {}),
                                id,
                                plugin,
                                null,
                                new Plugin(plugin),
                                "",
                                List.of(new Secret("secret" + random.nextInt(20))),
                                null,
                                null,
                                null,
                                null,
                                null,
                                new GatewayAccount.Stored("since" + random.nextInt(5), false)));
            }
        }
        ApiKey key = ApiKey.configured(new Secret("key" + random.nextLong()));
        return new Merchant(
                id,
                false,
                false,
                ZoneOffset.UTC,
                false,
                Set.of(),
                accounts,
                null,
                Map.of(),
                List.of(),
                null,
                null,
                List.of(key),
                true,
                false);
    }
}
