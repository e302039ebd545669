package dev.wasl.core.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BurstsTest {
    private long now;
    private final Bursts bursts = new Bursts(() -> now);

    @Test
    void aBurstLastsFromTheThresholdUntilNothingOfTheMerchantsWaits() {
        assertThat(add("shop", Bursts.THRESHOLD)).containsOnly(false);
        assertThat(bursts.add("shop")).isTrue();

        remove("shop", Bursts.THRESHOLD);
        assertThat(bursts.add("shop")).isTrue();

        remove("shop", 2);
        assertThat(bursts.add("shop")).isFalse();
    }

    @Test
    void aBurstGivesWayOnlyWhileAnotherMerchantWrites() {
        add("shop", Bursts.THRESHOLD * 2);
        assertThat(bursts.othersAreWriting()).isFalse();

        assertThat(bursts.add("neighbour")).isFalse();
        assertThat(bursts.othersAreWriting()).isTrue();

        now += Bursts.LATELY.toNanos();
        assertThat(bursts.othersAreWriting()).isFalse();
    }

    private List<Boolean> add(String merchant, int writes) {
        return Stream.generate(() -> bursts.add(merchant)).limit(writes).toList();
    }

    private void remove(String merchant, int writes) {
        IntStream.range(0, writes).forEach(any -> bursts.remove(merchant));
    }
}
