package dev.wasl.core.merchants;

import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TimeLimit;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A merchant's account at one gateway, with its plugin.
 *
 * @param providerId its name, which a payment gives as its provider
 * @param displayName what payers are told it is called
 * @param http the bare client; calls go through {@code GatewayCalls}, which paces them
 */
public record GatewayAccount<S>(
        Registration registration,
        String merchant,
        String providerId,
        @Nullable String displayName,
        Provider<S> provider,
        S settings,
        List<Secret> signingSecrets,
        Masker masker,
        Http http,
        Limits limits,
        PluginGuard guard,
        Bookkeeping bookkeeping,
        @Nullable Stored stored) {

    /**
     * What counts only for an account that is not in the configuration file.
     *
     * @param seniority sorts by when it last gained a signing secret
     * @param hasBaseUrl whether its gateway is a server of its owner's choosing, which may say anything
     */
    public record Stored(String seniority, boolean hasBaseUrl) {}

    /** Of accounts that could each have signed a notice, those in the file come first, and then whichever had its secret first. */
    public static final Comparator<GatewayAccount<?>> BY_SENIORITY = Comparator.comparing(
            account -> account.stored() == null ? "" : account.stored().seniority());

    /**
     * @param callsPerSecond for all hosts together; zero for no limit
     * @param concurrency calls under way in one lane of one host
     * @param backlog checkouts that may wait before new ones are refused
     * @param callTimeout for one call to the plugin, with all its requests and their waits for the rate limit
     * @param firstPoll the plugin's {@linkplain #pollInterval interval} for a new payment, which the writer cannot ask it for
     */
    public record Limits(
            int callsPerSecond, int concurrency, int backlog, Duration callTimeout, Optional<Duration> firstPoll) {
        public static final Duration DEFAULT_CALL_TIMEOUT = Duration.ofMinutes(5);
        public static final int DEFAULT_CONCURRENCY = 64;
        public static final int DEFAULT_BACKLOG = 250_000;
    }

    private static final Logger LOG = LoggerFactory.getLogger(GatewayAccount.class);
    /** For plugin code that makes no call, while a payer waits for a page. */
    private static final Duration PAYER_TIMEOUT = Duration.ofSeconds(3);

    private static final Duration MIN_POLL_INTERVAL = Duration.ofSeconds(5);

    public static <S> Optional<Duration> pollInterval(Provider<S> provider, S settings, Duration age) {
        return provider.inquiries()
                .flatMap(inquiries -> inquiries.pollInterval(settings, age))
                .map(asked -> Collections.max(List.of(asked, MIN_POLL_INTERVAL)));
    }

    /** The longest that the plugin lets an unpaid payment of this age go unasked. */
    public Optional<Duration> pollInterval(Duration age) {
        return withTimeout(() -> pollInterval(provider, settings, age));
    }

    public String pluginId() {
        return provider.id();
    }

    public int id() {
        return registration.account();
    }

    /** Runs plugin code on a request's thread. */
    public <T> T guarded(Supplier<T> code) {
        return guard.requests().call(code);
    }

    /** Runs a plugin's check of a merchant's request. A plugin that breaks is logged, and the request is refused. */
    public <T> T check(Supplier<T> code) {
        try {
            return guarded(code);
        } catch (InvalidField | Rejection e) {
            throw e;
        } catch (Throwable e) {
            LOG.error("The plugin of {} failed on a purchase: {}", this, describe(e));
            throw new Rejection(
                    Rejection.Code.OVERLOADED, "the " + providerId + " plugin failed, and Wasl has logged why");
        }
    }

    /** For a call that carries a card's token, which must reach no reason, log or stored answer. */
    public GatewayAccount<S> masking(Secret token) {
        return new GatewayAccount<>(
                registration,
                merchant,
                providerId,
                displayName,
                provider,
                settings,
                signingSecrets,
                masker.with(token),
                http,
                limits,
                guard,
                bookkeeping,
                stored);
    }

    /** Runs plugin code for a job, which must not keep its lease for ever. */
    public <T> T withTimeout(Supplier<T> code) {
        return guard.work().run(limits.callTimeout(), code);
    }

    /** Its sockets go where its HTTP may go: past the same guard, or to the same simulator. */
    public Dialer dialer() {
        return (Dialer) http;
    }

    /** Whether its notices are verified by asking a server that its own merchant chose. */
    public boolean vouchesForItself() {
        return stored != null && stored.hasBaseUrl() && hasVerifier();
    }

    public boolean hasVerifier() {
        return provider.verifier().isPresent();
    }

    /** What its plugin offers a payer. It is empty only if the plugin makes no checkouts. */
    public List<Checkouts.Way> ways() {
        return guarded(() -> provider.checkouts()
                .map(checkouts -> List.copyOf(checkouts.ways(settings)))
                .map(ways -> ways.isEmpty() ? List.of(new Checkouts.Way(providerId, null)) : ways)
                .orElse(List.of()));
    }

    public boolean signed(Signature signature) {
        return guarded(() -> signingSecrets.stream().anyMatch(signature::isMadeWith));
    }

    /** False if a signed field gives the notice to another account that has the same secret. */
    public boolean isRecipient(Notice notice) {
        return guarded(() -> provider.scopeOf(notice)
                .map(provider.scopes(settings)::contains)
                .orElse(true));
    }

    public Reading read(Notice notice) {
        return guarded(() -> provider.read(notice, settings));
    }

    /** The transaction that a payer's return names, which proves nothing. Wasl asks whatever the plugin makes of it. */
    public @Nullable String transactionIn(Map<String, String> returned) {
        try {
            return returned.isEmpty()
                    ? null
                    : Fields.optionalName(
                            "hint",
                            forPayer(() -> provider.inquiries().orElseThrow().readReturn(returned))
                                    .transactionId());
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            return null;
        }
    }

    /** A stored form or widget, completed for one showing. Empty if the plugin fails. */
    public Optional<Checkouts.Action> prepare(Checkouts.Request request, Checkouts.Action stored, Instant now) {
        try {
            return Optional.of(stored.getClass()
                    .cast(forPayer(() -> provider.checkouts().orElseThrow().prepare(settings, request, stored, now))));
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            // Its message may quote the customer's details or a signature.
            LOG.error(
                    "The plugin of {} could not prepare checkout {}: {}",
                    this,
                    request.reference(),
                    e.getClass().getName());
            return Optional.empty();
        }
    }

    private <T> T forPayer(Supplier<T> code) {
        return guarded(() -> guard.work().run(PAYER_TIMEOUT, code));
    }

    /** A plugin's failure, fit to store and log. */
    public String describe(Throwable failure) {
        boolean explained = failure instanceof Malformed
                || failure instanceof Http.NoAnswer
                || failure instanceof Rejection
                || failure instanceof TimeLimit.Abandoned;
        return masker.excerpt(explained ? String.valueOf(failure.getMessage()) : failure.toString());
    }

    @Override
    public String toString() {
        return merchant + "/" + providerId;
    }
}
