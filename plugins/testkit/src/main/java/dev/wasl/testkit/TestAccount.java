package dev.wasl.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** One test account of a provider, which takes notices as the host does. */
public final class TestAccount<S> {
    /** The {@code base_url} of every test account. Nothing connects to it. */
    public static final String BASE_URL = "http://127.0.0.1:9";

    private final Provider<S> provider;
    private final Map<String, Object> values;
    private final S settings;
    private final Settings.Usage usage;

    public TestAccount(Provider<S> provider, Map<String, ?> values) {
        this.provider = provider;
        this.values = new LinkedHashMap<>(values);
        this.values.put("base_url", BASE_URL);
        Settings source = new Settings(this.values, false);
        this.settings = provider.settings(source);
        this.usage = source.usage();
    }

    public S settings() {
        return settings;
    }

    public boolean verifies(Notice notice) {
        try {
            return usage.signingSecrets().stream().anyMatch(provider.signature(notice)::isMadeWith);
        } catch (Malformed e) {
            return false;
        }
    }

    /** Fails the test unless the notice verifies. */
    public Reading receive(Notice notice) {
        assertThat(usage.signingSecrets())
                .withFailMessage(
                        "no signing secret signed: %s",
                        provider.signature(notice).signedText())
                .anyMatch(provider.signature(notice)::isMadeWith);
        return provider.read(notice, settings);
    }

    Provider<S> provider() {
        return provider;
    }

    Settings.Usage usage() {
        return usage;
    }

    /** The same account with each signing secret replaced. */
    TestAccount<S> withSigningSecret(Function<String, Object> replace) {
        Map<String, Object> changed = new LinkedHashMap<>(values);
        changed.replaceAll((key, value) ->
                usage.signingSecrets().stream().map(Secret::reveal).anyMatch(value::equals)
                        ? replace.apply(value.toString())
                        : value);
        return new TestAccount<>(provider, changed);
    }

    void assertNoSecretIn(String what, Object shown) {
        assertThat(usage.secrets())
                .withFailMessage("%s holds one of the account's secrets", what)
                .noneMatch(secret -> shown.toString().contains(secret.reveal()));
    }
}
