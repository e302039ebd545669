package dev.wasl.testkit;

import static dev.wasl.testkit.Checks.check;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

record SettingsChecks<S>(Provider<S> provider, Map<String, Object> values, Optional<Path> documentation) {
    Stream<DynamicTest> all() {
        boolean described = !provider.describeSettings().isEmpty();
        return Checks.concat(
                Stream.of(
                        check("the host can load the provider", this::canBeLoaded),
                        check("every setting is read", this::everySettingIsRead),
                        check("an empty secret is refused", this::emptySecretIsRefused),
                        check("the settings show no secret", this::showNoSecret)),
                Checks.when(
                        described, check("the settings are read as they are described", this::matchTheirDescription)),
                Checks.when(
                        described && documentation.isPresent(),
                        check("the gateway's page has the table of its settings", this::areDocumented)));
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
        if ((!provider.sendsNotices() && provider.reversals().isEmpty())
                || provider.confirmations().isPresent()) {
            assertThat(provider.inquiries())
                    .as("inquiries, which a plugin needs if it confirms, or has neither notices nor reversals")
                    .isPresent();
        }
    }

    private void everySettingIsRead() {
        Settings.Usage usage = new TestAccount<>(provider, values).usage();
        assertThat(usage.unknownKeys())
                .as("keys that were not read; base_url is read by Settings.baseUrl")
                .isEmpty();
        if (provider.sendsNotices() && provider.verifier().isEmpty()) {
            assertThat(usage.signingSecrets())
                    .as("secrets read by Settings.signingSecrets")
                    .isNotEmpty();
        }
    }

    private void emptySecretIsRefused() {
        TestAccount<S> account = new TestAccount<>(provider, values);
        if (account.usage().signingSecrets().isEmpty()) {
            return;
        }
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

    private void matchTheirDescription() {
        List<Setting> described = provider.describeSettings();
        Settings source = new Settings(values, false);
        provider.settings(source);
        assertThat(described)
                .map(Setting::name)
                .as("the described settings")
                .doesNotHaveDuplicates()
                .doesNotContain("base_url")
                .containsAll(source.keysRead().stream()
                        .filter(key -> !key.equals("base_url"))
                        .toList());
        Map<String, Object> required = new HashMap<>(values);
        described.stream()
                .filter(setting -> !setting.required())
                .map(Setting::name)
                .forEach(required::remove);
        assertThatCode(() -> provider.settings(new Settings(required, false)))
                .as("the required settings alone")
                .doesNotThrowAnyException();
        for (Setting setting : described) {
            Map<String, Object> without = new HashMap<>(values);
            Object value = without.remove(setting.name());
            if (setting.required()) {
                assertThatThrownBy(
                                () -> provider.settings(new Settings(without, false)),
                                "settings without the required %s",
                                setting.name())
                        .isInstanceOf(InvalidField.class);
            }
            assertThat(source.keysRead()).as("the keys that are read").contains(setting.name());
            if (value instanceof String text) {
                assertThat(source.usage().secrets().contains(new Secret(text)))
                        .as("whether %s is read as a secret", setting.name())
                        .isEqualTo(setting.secret());
            }
        }
    }

    /** The table is too long for a check's short message, so it is printed. */
    private void areDocumented() throws IOException {
        Path page = documentation.orElseThrow();
        String table = provider.describeSettings().stream()
                .map(SettingsChecks::row)
                .collect(Collectors.joining("", "| Setting | Kind | Needed | Meaning |\n|---|---|---|---|\n", ""));
        if (!(Files.readString(page).replace("\r", "") + "\n").contains(table + "\n")) {
            System.out.print(table);
            throw new AssertionError(page + " must hold the table that was just printed, and then an empty line");
        }
    }

    private static String row(Setting setting) {
        String kind = switch (setting.kind()) {
            case TEXT -> "Text";
            case NUMBER -> "Number";
            case CHOICE -> setting.choices().stream().collect(Collectors.joining("`, `", "`", "`"));
            case SECTION -> "Names and values";
            case SECRET -> "Secret";
            case SIGNING_SECRETS -> "Secret, or a list of them";
        };
        String optional = setting.defaultValue() == null ? "No" : "No: `" + setting.defaultValue() + "`";
        return "| `%s` | %s | %s | %s |\n"
                .formatted(setting.name(), kind, setting.required() ? "Yes" : optional, setting.help());
    }
}
