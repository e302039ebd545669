package dev.wasl.core.outbox;

import static dev.wasl.core.schema.Tables.DELIVERIES;

import dev.wasl.core.merchant.Merchants;
import dev.wasl.core.merchant.Subscription;
import dev.wasl.core.text.Names;
import java.util.Optional;
import java.util.stream.Stream;

/** A queue with its own bounded concurrency, so that a slow gateway or endpoint delays only itself. */
public record Lane(Kind kind, String owner) {
    public enum Kind {
        CHECKOUTS,
        /** Inquiries, refunds and cancellations, which must not wait behind a rush of checkouts. */
        CALLS,
        /** It has few workers, so it gets a small share of the rate limit while the other lanes are busy. */
        SWEEPS,
        DELIVERIES,
        /** Long work, such as reconciliation: one job at a time for each account. */
        REPORTS,
        /** A merchant's short work that calls no gateway. */
        CHORES
    }

    public static Lane of(Kind kind, int account) {
        return new Lane(kind, Integer.toString(account));
    }

    public static Lane deliveries(String merchant, String endpoint) {
        return new Lane(Kind.DELIVERIES, merchant + "/" + endpoint);
    }

    /** Where events wait while their subscription is absent from the configuration. */
    public static Lane missed(Subscription subscription) {
        return deliveries(subscription.merchant(), subscription.endpoint() + "/" + subscription.eventType());
    }

    public static Lane chores(String merchant) {
        return new Lane(Kind.CHORES, merchant);
    }

    /** Empty for a name that no lane has. */
    public static Optional<Lane> named(String name) {
        String[] parts = name.split("/", 2);
        return Stream.of(Kind.values())
                .filter(kind -> parts.length == 2 && Names.of(kind).equals(parts[0]))
                .filter(kind -> kind == Kind.CHORES || parts[1].matches(kind == Kind.DELIVERIES ? ".+/.+" : "\\d{1,9}"))
                .map(kind -> new Lane(kind, parts[1]))
                .findFirst();
    }

    public String name() {
        return Names.of(kind) + "/" + owner;
    }

    /** The jobs of a held lane are not claimed, so they use up no attempts and start as soon as it is released. */
    boolean isHeld(Merchants merchants) {
        return switch (kind) {
            case CHECKOUTS, CALLS, SWEEPS, REPORTS -> merchants.holdsAccount(Integer.parseInt(owner));
            case DELIVERIES -> {
                String[] parts = owner.split("/", 3);
                yield isPaused(merchants) || merchants.holdsEndpoint(parts[0], parts[1]);
            }
            case CHORES -> false;
        };
    }

    /** Whether this host leaves the lane's jobs alone, because it lacks their subscription. */
    public boolean isPaused(Merchants merchants) {
        return holdsMissed()
                && merchants.absentSubscriptions(owner.split("/", -1)[0]).stream()
                        .map(Lane::missed)
                        .anyMatch(this::equals);
    }

    private boolean holdsMissed() {
        return kind == Kind.DELIVERIES && owner.indexOf('/') != owner.lastIndexOf('/');
    }

    int concurrency(Merchants merchants) {
        return switch (kind) {
            case CHECKOUTS, CALLS ->
                merchants
                        .account(Integer.parseInt(owner))
                        .map(account -> account.limits().concurrency())
                        .orElse(1);
            case SWEEPS -> 4;
            case DELIVERIES -> holdsMissed() ? 4 : 32;
            case REPORTS, CHORES -> 1;
        };
    }
}
