package dev.wasl.core.store;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.wasl.core.jobs.LanePolicy;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.merchants.Subscription;
import dev.wasl.core.support.EnumNames;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One of the outbox's queues. Each has its own workers, so that a slow gateway or endpoint delays only itself. */
public record Lane(Kind kind, String owner) {
    public enum Kind {
        CHECKOUTS,
        /** Inquiries, money operations and cancellations, which must not wait behind a rush of checkouts. */
        CALLS,
        /** Background inquiries. With few workers, they always run but never crowd out a payer. */
        SWEEPS,
        DELIVERIES,
        /** Long work, such as reconciliation: one job at a time for each account. */
        REPORTS,
        /** A merchant's orders whose time has come. They call no gateway, so none can delay them. */
        EXPIRIES,
        /** A merchant's short work that calls no gateway. */
        CHORES
    }

    public static Lane of(Kind kind, int account) {
        return new Lane(kind, Integer.toString(account));
    }

    /** A partner's endpoint has one lane for all its merchants, so that it is never called by thousands at once. */
    public static Lane deliveries(String merchant, String endpoint) {
        return new Lane(Kind.DELIVERIES, Subscription.subscriber(merchant, endpoint) + "/" + endpoint);
    }

    /** Where events wait while their subscription is absent from the configuration. */
    public static Lane missed(Subscription subscription) {
        return deliveries(subscription.subscriber(), subscription.endpoint() + "/" + subscription.eventType());
    }

    public static Lane expiries(String merchant) {
        return new Lane(Kind.EXPIRIES, merchant);
    }

    public static Lane chores(String merchant) {
        return new Lane(Kind.CHORES, merchant);
    }

    /** A name that is damaged, or is a newer Wasl's, reads as chores, so that its jobs still run or get their case. */
    public static Lane named(String name) {
        String[] parts = name.split("/", 2);
        return Stream.of(Kind.values())
                .filter(kind -> parts.length == 2 && EnumNames.of(kind).equals(parts[0]))
                .filter(kind -> kind == Kind.CHORES
                        || kind == Kind.EXPIRIES
                        || parts[1].matches(kind == Kind.DELIVERIES ? ".+/.+" : "\\d{1,9}"))
                .map(kind -> new Lane(kind, parts[1]))
                .findFirst()
                .orElseGet(() -> chores(name));
    }

    public static LanePolicy policy(Supplier<Merchants> merchants) {
        LoadingCache<String, Lane> parsed = Caffeine.newBuilder()
                .maximumSize(100_000)
                .executor(Runnable::run)
                .build(Lane::named);
        return new LanePolicy() {
            @Override
            public int concurrency(String lane) {
                return parsed.get(lane).concurrency(merchants.get());
            }

            @Override
            public boolean prefetches(String lane) {
                Kind kind = parsed.get(lane).kind;
                return kind == Kind.DELIVERIES || kind == Kind.CHECKOUTS;
            }
        };
    }

    public String name() {
        return EnumNames.of(kind) + "/" + owner;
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

    private int concurrency(Merchants merchants) {
        return isHeld(merchants)
                ? 0
                : switch (kind) {
                    case CHECKOUTS, CALLS ->
                        merchants
                                .account(Integer.parseInt(owner))
                                .map(account -> account.limits().concurrency())
                                .orElse(1);
                    case SWEEPS, EXPIRIES -> 4;
                    case DELIVERIES -> holdsMissed() ? 4 : 32;
                    case REPORTS, CHORES -> 1;
                };
    }

    private boolean isHeld(Merchants merchants) {
        return switch (kind) {
            case CHECKOUTS, CALLS, SWEEPS, REPORTS -> merchants.holdsAccount(Integer.parseInt(owner));
            case DELIVERIES -> {
                String[] parts = owner.split("/", 3);
                yield isPaused(merchants) || merchants.holdsEndpoint(parts[0], parts[1]);
            }
            case EXPIRIES, CHORES -> false;
        };
    }
}
