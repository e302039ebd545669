package dev.wasl.core.gateways;

import dev.wasl.core.merchants.GatewayAccount;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Which accounts keep failing to open checkouts, as far as this host has seen. */
public final class AccountHealth {
    private static final int MAX_FAILURES = 3;

    /** After this long without a failure, the next payer shows whether the account has recovered. */
    private static final Duration RETRY_AFTER = Duration.ofSeconds(30);

    public enum Status {
        UP,
        /** Its latest checkouts all failed. */
        DOWN,
        /** It makes no calls until its keys are confirmed. */
        HELD
    }

    private record Failures(int inARow, Instant latest) {}

    private final Clock clock;
    private final Map<Integer, Failures> failures = new ConcurrentHashMap<>();

    public AccountHealth(Clock clock) {
        this.clock = clock;
    }

    public void succeeded(int account) {
        failures.remove(account);
    }

    public void failed(int account) {
        failures.merge(
                account,
                new Failures(1, clock.instant()),
                (before, last) -> new Failures(Math.min(before.inARow() + 1, MAX_FAILURES), last.latest()));
    }

    public Status status(GatewayAccount<?> account) {
        if (account.registration().isHeld()) {
            return Status.HELD;
        }
        return latestFailureIfDown(account).isPresent() ? Status.DOWN : Status.UP;
    }

    /** Whether payers should go to another account, if there is one. */
    public boolean isSkipped(GatewayAccount<?> account) {
        return account.registration().isHeld()
                || latestFailureIfDown(account)
                        .filter(latest -> clock.instant().isBefore(latest.plus(RETRY_AFTER)))
                        .isPresent();
    }

    private Optional<Instant> latestFailureIfDown(GatewayAccount<?> account) {
        return Optional.ofNullable(failures.get(account.id()))
                .filter(known -> known.inARow() >= MAX_FAILURES)
                .map(Failures::latest);
    }
}
