package dev.wasl.spi.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Json;
import java.time.YearMonth;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CardTest {
    @ParameterizedTest
    @CsvSource({"2030, 12, 2030-12", "30, 01, 2030-01", "2030, 24,", "2030, 0,", "99999999999, 1,", "'', 1,"})
    void anExpiryThatIsNoMonthIsLeftOut(String year, String month, YearMonth expected) {
        Json card = Json.parse(Json.write(Json.object("year", year, "month", month)));

        assertThat(SavedCards.Card.expiry(card.get("year"), card.get("month"))).isEqualTo(expected);
    }
}
