package dev.wasl.spi;

import dev.wasl.spi.call.Cancellations;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Connector;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.call.Reversals;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.call.Statements;
import dev.wasl.spi.call.Verifier;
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
     * Every key that {@link #settings} reads, except {@code base_url}, in the order to ask for them. The host makes
     * tables and forms from it; {@link #settings} alone decides what is valid. Empty if the plugin does not say.
     */
    default List<Setting> describeSettings() {
        return List.of();
    }

    /**
     * False if the gateway never calls Wasl. The host then serves no webhook URL for it, asks for no signing secret,
     * and calls none of the methods that take a notice. Such a plugin needs {@link #inquiries} or {@link #reversals}.
     */
    default boolean sendsNotices() {
        return true;
    }

    /** For notices that no shared secret can verify. If it is present, the host never calls {@link #signature}. */
    default Optional<Verifier<S>> verifier() {
        return Optional.empty();
    }

    /**
     * Says what the notice claims was signed. The host tries that against each account's
     * {@linkplain Settings#signingSecrets signing secrets}. A plugin that {@linkplain #sendsNotices gets notices}
     * implements either this or {@link #verifier}.
     *
     * @throws Malformed if the notice has no usable signature, or a stale one; the sender gets 401
     */
    default Signature signature(Notice notice) {
        throw new Malformed("this gateway does not sign notices with a shared secret");
    }

    /**
     * Translates a notice whose signature the host has verified. State as fact only what the signature covers; for
     * anything else give a {@link Fact.Hint}. The same notice may be read again months later.
     *
     * @throws Malformed if the notice cannot be understood; it is stored and a person is told
     */
    default Reading read(Notice notice, S settings) {
        throw new Malformed("this plugin reads no notices");
    }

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

    /** The most requests a second that all hosts together may send for one account. Zero is no limit. */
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

    /** Needed, with {@link #inquiries}, by any plugin that gives {@link Fact.Approved}. */
    default Optional<Confirmations<S>> confirmations() {
        return Optional.empty();
    }

    default Optional<SavedCards<S>> savedCards() {
        return Optional.empty();
    }

    default Optional<Holds<S>> holds() {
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

    default Optional<Statements<S>> statements() {
        return Optional.empty();
    }

    default Optional<Connector<S>> connector() {
        return Optional.empty();
    }

    default Optional<Reversals<S>> reversals() {
        return Optional.empty();
    }

    default Optional<Simulator<S>> simulator() {
        return Optional.empty();
    }

    /** The points that the gateway's documents leave open, and that {@code wasl certify} can try on this account. */
    default List<Assumption> assumptions(S settings) {
        return List.of();
    }
}
