package dev.wasl.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Verifier;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Till;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One test account of a provider, which takes notices as the host does. */
public final class TestAccount<S> {
    /** The {@code base_url} of every test account. Nothing connects to it. */
    public static final String BASE_URL = "http://127.0.0.1:9";

    private final Provider<S> provider;
    private final Map<String, Object> values;
    private final S settings;
    private final Settings.Usage usage;
    private final @Nullable Http verifierGateway;

    /** If the provider has a verifier, the simulator answers its calls. */
    public TestAccount(Provider<S> provider, Map<String, ?> values) {
        this(provider, values, null);
    }

    private TestAccount(Provider<S> provider, Map<String, ?> values, @Nullable Http verifierGateway) {
        this.provider = provider;
        this.values = new LinkedHashMap<>(values);
        this.values.put("base_url", BASE_URL);
        Settings source = new Settings(this.values, false);
        this.settings = provider.settings(source);
        this.usage = source.usage();
        this.verifierGateway = verifierGateway;
    }

    public S settings() {
        return settings;
    }

    /** The same account, whose verifier's calls go to this gateway within the limits that the host sets. */
    public TestAccount<S> verifyingWith(Http gateway) {
        return new TestAccount<>(provider, values, gateway);
    }

    public boolean verifies(Notice notice) {
        return Outcomes.value(verify(notice))
                .filter(Verifier.Genuine.class::isInstance)
                .isPresent();
    }

    /** Fails the test unless the notice verifies. */
    public Reading receive(Notice notice) {
        genuine(notice);
        return provider.read(notice, settings);
    }

    Verifier.Genuine genuine(Notice notice) {
        Outcome<Verifier.Result> outcome = verify(notice);
        if (Outcomes.value(outcome).orElse(null) instanceof Verifier.Genuine genuine) {
            return genuine;
        }
        throw new AssertionError("the notice does not verify: " + outcome);
    }

    /** What the host would conclude, by the signature or by the verifier. */
    Outcome<Verifier.Result> verify(Notice notice) {
        AtomicInteger requests = new AtomicInteger();
        try {
            return provider.verifier()
                    .map(verifier -> verifier.verify(
                            new Account<>(
                                    settings,
                                    limited(verifier, requests),
                                    Clock.fixed(notice.receivedAt(), ZoneOffset.UTC)),
                            notice))
                    .orElseGet(() -> new Outcome.Done<>(bySignature(notice)));
        } catch (Malformed | Http.NoAnswer e) {
            String reason = String.valueOf(e.getMessage());
            return e instanceof Malformed && requests.get() == 0
                    ? new Outcome.Done<>(new Verifier.Forged(reason))
                    : new Outcome.TryLater<>(reason, null);
        }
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
        return new TestAccount<>(provider, changed, verifierGateway);
    }

    void assertNoSecretIn(String what, Object shown) {
        assertThat(usage.secrets())
                .withFailMessage("%s holds one of the account's secrets", what)
                .noneMatch(secret -> shown.toString().contains(secret.reveal()));
    }

    private Verifier.Result bySignature(Notice notice) {
        Signature signature = provider.signature(notice);
        return usage.signingSecrets().stream().anyMatch(signature::isMadeWith)
                ? new Verifier.Genuine(signature.signedText(), signature.covers(notice.body()))
                : new Verifier.Forged("no signing secret signed: " + signature.signedText());
    }

    private Http limited(Verifier<S> verifier, AtomicInteger requests) {
        return request -> {
            if (requests.incrementAndGet() > Verifier.MAX_REQUESTS) {
                throw new Http.NoAnswer(
                        "a verifier may send " + Verifier.MAX_REQUESTS + " requests for a notice", false);
            }
            if (!Verifier.allows(verifier.allowedUrls(settings), request.url())) {
                throw new Http.NoAnswer("allowedUrls does not allow " + request, false);
            }
            if (verifierGateway != null) {
                return verifierGateway.send(request);
            }
            return provider.simulator()
                    .orElseThrow(() -> new Http.NoAnswer("the test has no simulator and no verifierGateway()", false))
                    .answer(
                            settings,
                            new Till(SimulatedGateway.CLOCK, 1, BASE_URL + "/checkout/", (sale, cause) -> {}),
                            request);
        };
    }
}
