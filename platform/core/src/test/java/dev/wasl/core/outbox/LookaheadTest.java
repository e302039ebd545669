package dev.wasl.core.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LookaheadTest {
    private final Lookahead lookahead = new Lookahead();

    @Test
    void anEndpointClaimsAheadOnlyWhileItIsFinishingJobs() {
        Lane quick = Lane.deliveries("shop", "quick");
        IntStream.range(0, 1000).forEach(i -> lookahead.finished(quick));

        assertThat(lookahead.of(Lane.deliveries("shop", "hung"))).isZero();
        lookahead.age();
        assertThat(lookahead.of(quick)).isEqualTo(256);
        lookahead.age();
        assertThat(lookahead.of(quick)).isZero();
    }

    @Test
    void aCallToAGatewayIsNeverClaimedBeforeItCanStart() {
        Lane calls = Lane.of(Lane.Kind.CALLS, 1);
        lookahead.finished(calls);

        assertThat(lookahead.of(calls)).isZero();
    }
}
