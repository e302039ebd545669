package dev.wasl.core.payments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.merchants.WayAccount;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChoicesTest {
    @Test
    void aWeightIsAShareOfFirstTriesAndEveryAccountGetsItsTurn() {
        List<WayAccount> listed = List.of(new WayAccount("a", null, 3), new WayAccount("b", null, 1));
        List<List<WayAccount>> draws = LongStream.range(0, 2000)
                .mapToObj(seed -> Choices.drawn(listed, seed))
                .toList();

        assertThat(draws).allSatisfy(drawn -> assertThat(drawn).containsExactlyInAnyOrderElementsOf(listed));
        assertThat(draws.stream().filter(listed::equals).count()).isBetween(1400L, 1600L);
        assertThat(Choices.drawn(listed, 7)).isEqualTo(draws.get(7));
    }

    @Test
    void aListWithoutWeightsKeepsItsOrder() {
        List<WayAccount> listed = Stream.of("b", "c", "a")
                .map(provider -> new WayAccount(provider, null, WayAccount.IN_ORDER))
                .toList();

        assertThat(Choices.drawn(listed, 7)).isEqualTo(listed);
    }
}
