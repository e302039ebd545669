package dev.wasl.core.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class GiveWayTest {
    private static final Lane CHECKOUTS = Lane.of(Lane.Kind.CHECKOUTS, 1);

    private final AtomicBoolean rushed = new AtomicBoolean(true);
    private final AtomicLong nanos = new AtomicLong();
    private final GiveWay giveWay = new GiveWay(rushed::get, nanos::get);

    @Test
    void inARushABackloggedLaneStartsAbout200JobsASecond() {
        int total = 0;
        for (int millisecond = 0; millisecond < 2000; millisecond++) {
            nanos.set(TimeUnit.MILLISECONDS.toNanos(millisecond));
            int jobs = giveWay.mayStart(CHECKOUTS);
            if (jobs > 0) {
                giveWay.started(CHECKOUTS, jobs);
                total += jobs;
            }
        }

        assertThat(total).isEqualTo(400);
    }

    @Test
    void holdsBackNoOtherLaneAndNothingOnceTheRushIsOver() {
        giveWay.started(CHECKOUTS, 16);

        assertThat(giveWay.mayStart(CHECKOUTS)).isZero();
        assertThat(giveWay.mayStart(Lane.of(Lane.Kind.CHECKOUTS, 2))).isPositive();
        assertThat(giveWay.mayStart(Lane.of(Lane.Kind.CALLS, 1))).isEqualTo(Integer.MAX_VALUE);
        rushed.set(false);
        assertThat(giveWay.mayStart(CHECKOUTS)).isEqualTo(Integer.MAX_VALUE);
    }
}
