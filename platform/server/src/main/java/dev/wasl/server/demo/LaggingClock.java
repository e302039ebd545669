package dev.wasl.server.demo;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;

/** Runs behind another clock until it has caught up. It only ever jumps forward, so ids stay in order. */
final class LaggingClock extends Clock {
    private final Clock present;
    private volatile Duration behind;

    LaggingClock(Clock present, Duration behind) {
        this.present = present;
        this.behind = behind;
    }

    Instant present() {
        return present.instant();
    }

    /** No further than the present. */
    void jumpTo(Instant time) {
        Duration wanted = Duration.between(time, present.instant());
        behind = wanted.isNegative() ? Duration.ZERO : Collections.min(List.of(behind, wanted));
    }

    void catchUp() {
        behind = Duration.ZERO;
    }

    @Override
    public Instant instant() {
        return present.instant().minus(behind);
    }

    @Override
    public ZoneId getZone() {
        return present.getZone();
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return new LaggingClock(present.withZone(zone), behind);
    }
}
