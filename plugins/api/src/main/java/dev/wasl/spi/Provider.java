package dev.wasl.spi;

import dev.wasl.spi.call.Cancellations;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Simulator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.pf4j.ExtensionPoint;

/**
 * One gateway. A plugin lists its implementation, which has a public constructor without parameters, in
 * {@code META-INF/extensions.idx}. One instance serves every account, from many threads at once.
 *
 * @param <S> one account's typed settings
 */
public interface Provider<S> extends ExtensionPoint {
    /** Lower-case letters, digits and underscores. It names the webhook URL and the section of the configuration. */
    String id();

    /**
     * Reads one account's settings, without any network call. A key that is not read here is refused as unknown.
     *
     * @throws InvalidField if a value cannot work
     */
    S settings(Settings settings);

    /**
     * Says what the notice claims was signed. The host tries that against each account's
     * {@linkplain Settings#signingSecrets signing secrets}.
     *
     * @throws Malformed if the notice has no usable signature, or a stale one; the sender gets 401
     */
    Signature signature(Notice notice);

    /**
     * Translates a notice whose signature the host has verified. State as fact only what the signature covers; for
     * anything else give a {@link Fact.Hint}. The same notice may be read again months later.
     *
     * @throws Malformed if the notice cannot be understood; it is stored and a person is told
     */
    Reading read(Notice notice, S settings);

    /** The references in a notice that is not yet verified. They only choose which account's secret is tried first. */
    default List<String> claimedReferences(Notice notice) {
        return List.of();
    }

    /** What names the account at the gateway and outlives its keys. The host refuses to see it change. */
    default String identity(S settings) {
        return "";
    }

    /** The values of a signed field that belong to this account. Accounts may share a secret only if theirs differ. */
    default Set<String> scopes(S settings) {
        return Set.of();
    }

    /** The value of the signed field that {@link #scopes} speaks of. */
    default Optional<String> scopeOf(Notice notice) {
        return Optional.empty();
    }

    /** The most requests a second that all hosts together may send for one account. */
    default int callsPerSecond(S settings) {
        return 10;
    }

    default Optional<Checkouts<S>> checkouts() {
        return Optional.empty();
    }

    /** Needed by any plugin that gives hints. */
    default Optional<Inquiries<S>> inquiries() {
        return Optional.empty();
    }

    default Optional<Refunds<S>> refunds() {
        return Optional.empty();
    }

    default Optional<Cancellations<S>> cancellations() {
        return Optional.empty();
    }

    default Optional<Reports<S>> reports() {
        return Optional.empty();
    }

    default Optional<Simulator<S>> simulator() {
        return Optional.empty();
    }
}
