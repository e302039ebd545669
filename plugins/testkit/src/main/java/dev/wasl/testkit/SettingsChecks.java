package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

record SettingsChecks<S>(Provider<S> provider, Map<String, Object> values) {
    Stream<DynamicTest> all() {
        return Stream.of(
                dynamicTest("the host can load the provider", this::canBeLoaded),
                dynamicTest("every setting is read", this::everySettingIsRead),
                dynamicTest("an empty secret is refused", this::emptySecretIsRefused),
                dynamicTest("the settings show no secret", this::showNoSecret));
    }

    private void canBeLoaded() throws IOException {
        Class<?> type = provider.getClass();
        List<String> listed = new ArrayList<>();
        for (URL index : Collections.list(type.getClassLoader().getResources("META-INF/extensions.idx"))) {
            try (InputStream in = index.openStream()) {
                new String(in.readAllBytes(), UTF_8).lines().map(String::strip).forEach(listed::add);
            }
        }
        assertThat(listed).as("META-INF/extensions.idx").contains(type.getName());
        assertThat(type).isPublic();
        assertThat(type.getConstructors()).as("public constructors").anyMatch(each -> each.getParameterCount() == 0);
        assertThat(provider.id()).matches("[a-z0-9_]+");
    }

    private void everySettingIsRead() {
        Settings.Usage usage = new TestAccount<>(provider, values).usage();
        assertThat(usage.unknownKeys())
                .as("keys that were not read; base_url is read by Settings.baseUrl")
                .isEmpty();
        assertThat(usage.signingSecrets())
                .as("secrets read by Settings.signingSecrets")
                .isNotEmpty();
    }

    private void emptySecretIsRefused() {
        TestAccount<S> account = new TestAccount<>(provider, values);
        for (Object empty : List.of("", " ", List.of(), List.of(""))) {
            assertThatThrownBy(() -> account.withSigningSecret(secret -> empty), "the signing secret '%s'", empty)
                    .isInstanceOf(InvalidField.class);
        }
    }

    private void showNoSecret() {
        TestAccount<S> account = new TestAccount<>(provider, values);
        account.assertNoSecretIn("the settings' toString", String.valueOf(account.settings()));
        account.assertNoSecretIn("the account's identity", provider.identity(account.settings()));
        account.assertNoSecretIn("the account's scopes", provider.scopes(account.settings()));
    }
}
