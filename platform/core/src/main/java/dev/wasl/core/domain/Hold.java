package dev.wasl.core.domain;

import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact.HoldStatus;
import java.time.Duration;
import java.time.Instant;

/**
 * Money that a gateway has reserved on the payer's card. It is not in the ledger: the charge that captures it is.
 *
 * @param id the gateway's
 * @param warned whether the app has been told that it is about to lapse
 */
public record Hold(
        PaymentId payment,
        String id,
        Money amount,
        HoldStatus status,
        Role role,
        Instant at,
        Instant captureBefore,
        boolean warned) {
    private static final Duration WARNING = Duration.ofDays(1);

    public enum Role {
        /** It became its order's hold. */
        APPLIED,
        /** It was its order's hold until its time ran out. */
        LAPSED,
        /** The order never wanted it. */
        SURPLUS
    }

    public boolean isOpen() {
        return status == HoldStatus.OPEN;
    }

    public Instant warningTime() {
        return captureBefore.minus(WARNING);
    }

    Hold in(HoldStatus next) {
        return new Hold(payment, id, amount, next, role, at, captureBefore, warned);
    }

    Hold lapsed() {
        return new Hold(payment, id, amount, status, Role.LAPSED, at, captureBefore, warned);
    }

    Hold asWarned() {
        return new Hold(payment, id, amount, status, role, at, captureBefore, true);
    }

    /** One that was renewed gets another warning. */
    Hold until(Instant deadline) {
        return new Hold(payment, id, amount, status, role, at, deadline, warned && !deadline.isAfter(captureBefore));
    }
}
