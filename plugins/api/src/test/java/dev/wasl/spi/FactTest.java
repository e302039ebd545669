package dev.wasl.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.notice.Fact;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FactTest {
    @ParameterizedTest
    @CsvSource({
        "0000-12-31T22:00:00Z, false",
        "1999-12-31T23:59:59Z, false",
        "2000-01-01T00:00:00Z, true",
        "2999-12-31T23:59:59Z, true",
        "3000-01-01T00:00:00Z, false",
        "+300000-01-01T00:00:00Z, false"
    })
    void anImpossibleTimeCountsAsNone(Instant time, boolean kept) {
        Money amount = Money.of(100, "EGP");
        Fact.Authorized hold = new Fact.Authorized("h", amount, Fact.HoldStatus.OPEN, time, time);

        assertThat(Stream.of(
                        hold.at(),
                        hold.captureBefore(),
                        new Fact.Charged("c", amount, time, null, null).at(),
                        new Fact.Refunded("r", "c", amount, Fact.RefundStatus.SUCCEEDED, null, time).at(),
                        new Fact.Disputed("d", "c", amount, Fact.DisputeStatus.OPEN, time).at()))
                .containsOnly(kept ? time : null);
    }
}
