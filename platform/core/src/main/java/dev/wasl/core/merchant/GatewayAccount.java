package dev.wasl.core.merchant;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import java.util.List;

/**
 * A merchant's account at one gateway, with the plugin that speaks for it.
 *
 * @param id from {@link Registrations}
 * @param http the bare client; calls go through {@code GatewayCalls}, which paces them
 */
public record GatewayAccount<S>(
        int id,
        String merchant,
        String providerId,
        Provider<S> provider,
        S settings,
        List<Secret> signingSecrets,
        Masker masker,
        Http http,
        Limits limits) {
    /**
     * @param callsPerSecond for all hosts together; zero for no limit
     * @param concurrency calls under way in one lane of one host
     * @param backlog checkouts that may wait before new ones are refused
     */
    public record Limits(int callsPerSecond, int concurrency, int backlog) {
        public static final int USUAL_CONCURRENCY = 64;
        public static final int USUAL_BACKLOG = 250_000;
    }

    public boolean signed(Signature signature) {
        return signingSecrets.stream().anyMatch(signature::isMadeWith);
    }

    /** False if a signed field gives the notice to another account that has the same secret. */
    public boolean isAddressee(Notice notice) {
        return provider.scopeOf(notice).map(provider.scopes(settings)::contains).orElse(true);
    }

    public Reading read(Notice notice) {
        return provider.read(notice, settings);
    }

    /** A plugin's failure, fit to store and log. */
    public String describe(Throwable failure) {
        boolean explained = failure instanceof Malformed || failure instanceof Http.NoAnswer;
        return masker.excerpt(explained ? String.valueOf(failure.getMessage()) : failure.toString());
    }

    @Override
    public String toString() {
        return merchant + "/" + providerId;
    }
}
