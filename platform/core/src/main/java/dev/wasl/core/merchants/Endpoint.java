package dev.wasl.core.merchants;

import dev.wasl.core.domain.EventType;
import dev.wasl.core.support.Hashes;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a merchant's app receives webhooks.
 *
 * @param id stands for the URL, which may hold a credential, in all that is stored
 * @param secrets {@code whsec_} and base64; each one signs. With none, its events are queued and wait
 * @param stored whether the URL comes from the database, and not from the configuration file
 * @param overlapEnds when all but the first secret stop signing, if they do
 */
public record Endpoint(
        String id,
        URI url,
        List<Secret> secrets,
        Set<String> events,
        boolean stored,
        @Nullable Instant overlapEnds) {
    private static final Set<String> USUAL_EVENTS = EventType.PUBLISHED.stream()
            .filter(type -> !type.equals("payment.created"))
            .collect(Collectors.toUnmodifiableSet());

    /** With no events listed, it gets all but {@code payment.created}. */
    public static Endpoint of(URI url, List<Secret> secrets, List<String> events) {
        for (String event : events) {
            if (!EventType.PUBLISHED.contains(event)) {
                throw new InvalidField("events", "may list only " + EventType.PUBLISHED);
            }
        }

        return new Endpoint(
                Hashes.fingerprint(url.toString()).substring(0, 12),
                url,
                secrets,
                events.isEmpty() ? USUAL_EVENTS : Set.copyOf(events),
                false,
                null);
    }

    /** The same as a partner's. Its id then starts with the partner's, and a colon. */
    public Endpoint ofPartner(String partner) {
        return new Endpoint(partner + ":" + id, url, secrets, events, stored, overlapEnds);
    }

    /** The partner whose endpoint has this id, unless it is a merchant's own. */
    public static Optional<String> partnerOf(String id) {
        int colon = id.indexOf(':');
        return colon < 0 ? Optional.empty() : Optional.of(id.substring(0, colon));
    }

    /** The same, without the secrets that are not among these. */
    public Endpoint retainSecrets(Set<Secret> allowed) {
        return new Endpoint(id, url, secrets.stream().filter(allowed::contains).toList(), events, stored, overlapEnds);
    }

    public List<Secret> secretsAt(Instant now) {
        return overlapEnds == null || now.isBefore(overlapEnds)
                ? secrets
                : secrets.stream().limit(1).toList();
    }

    /** For people: the host, without the path or query. */
    @Override
    public String toString() {
        return url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort()) + " (endpoint " + id + ")";
    }
}
