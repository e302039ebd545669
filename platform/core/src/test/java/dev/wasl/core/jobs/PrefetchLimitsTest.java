package dev.wasl.core.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.store.Lane;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PrefetchLimitsTest {
    private final PrefetchLimits prefetchLimits = new PrefetchLimits();

    @Test
    void anEndpointClaimsAheadOnlyWhileItIsFinishingJobs() {
        String quick = Lane.deliveries("shop", "quick").name();
        IntStream.range(0, 1000).forEach(i -> prefetchLimits.finished(quick));

        assertThat(prefetchLimits.of(Lane.deliveries("shop", "hung").name())).isZero();
        prefetchLimits.age();
        assertThat(prefetchLimits.of(quick)).isEqualTo(256);
        prefetchLimits.age();
        assertThat(prefetchLimits.of(quick)).isZero();
    }

    @Test
    void aMoneyOperationIsNeverClaimedBeforeItCanStart() {
        LanePolicy lanes = Lane.policy(() -> null);

        assertThat(lanes.prefetches(Lane.of(Lane.Kind.CALLS, 1).name())).isFalse();
        assertThat(lanes.prefetches(Lane.deliveries("shop", "quick").name())).isTrue();
        assertThat(lanes.prefetches(Lane.of(Lane.Kind.CHECKOUTS, 1).name())).isTrue();
    }
}
