package dev.wasl.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wasl.core.merchants.Pins;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.server.config.Fault;
import dev.wasl.server.config.StoredConfig;
import dev.wasl.server.deployment.Planner;
import dev.wasl.server.rig.Rig;
import dev.wasl.testkit.TestAccount;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.function.Failable;
import org.jooq.JSON;

/** The settings of a stored merchant, which its owner writes. Nothing here calls an address that they name. */
final class SettingsTarget implements Target {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String PROFILE = """
            {"mode": "test", "timezone": "Africa/Cairo", "surplus": "hold", "return_schemes": ["shop"], "reconcile": "daily",
            "name": "Shop", "color": "#0a7d55", "alerts": {"webhook": "http://127.0.0.1:9/alerts"}}""";

    private record Input(Map<String, Object> profile, String plugin, Map<String, Object> account, String endpoint) {}

    private final Planner planner = new Planner(TestAccount.BASE_URL);

    @Override
    public List<byte[]> seeds() {
        return Rig.providers().stream()
                .map(provider -> {
                    Map<String, Object> account =
                            new TreeMap<>(provider.simulator().orElseThrow().settings("5eed0f0ne5imulated4cc0unt"));
                    provider.describeSettings().forEach(setting -> {
                        if (setting.defaultValue() != null) {
                            account.putIfAbsent(setting.name(), setting.defaultValue());
                        }
                    });
                    account.putAll(Map.of(
                            "base_url",
                            TestAccount.BASE_URL,
                            "rate_limit",
                            5,
                            "call_timeout",
                            "20s",
                            "max_fee_percent",
                            5,
                            "statement",
                            Map.of(
                                    "columns",
                                    Map.of("amount", "Total"),
                                    "currency",
                                    "EGP",
                                    "encoding",
                                    "windows-1256")));
                    return Failable.get(() -> JSON.writeValueAsBytes(Map.of(
                            "profile",
                            JSON.readTree(PROFILE),
                            "plugin",
                            provider.id(),
                            "account",
                            account,
                            "endpoint",
                            TestAccount.BASE_URL)));
                })
                .toList();
    }

    @Override
    public boolean take(byte[] bytes) {
        Input input;
        try {
            input = JSON.readValue(bytes, Input.class);
        } catch (IOException notJson) {
            return false;
        }
        if (input == null || ObjectUtils.anyNull(input.profile(), input.plugin(), input.account(), input.endpoint())) {
            return false;
        }
        StoredMerchant merchant = new StoredMerchant(
                "shop",
                null,
                1,
                Instant.EPOCH,
                new StoredMerchant.Profile(input.profile(), false, null),
                List.of(new StoredMerchant.Account(input.plugin(), input.plugin(), input.account(), "1")),
                List.of(new StoredMerchant.Endpoint(
                        "one", input.endpoint(), List.of(), List.of("whsec_" + "A".repeat(32)), null, Instant.EPOCH)),
                List.of(),
                null);
        List<Fault> faults = planner.plan(merchant, Rig.registry(), Pins.NONE, Optional.empty())
                .faults();
        faults.forEach(fault ->
                assertThat(StoredConfig.invalidField(fault, "").getMessage()).doesNotContain("made its plugin fail"));
        return faults.isEmpty();
    }
}
