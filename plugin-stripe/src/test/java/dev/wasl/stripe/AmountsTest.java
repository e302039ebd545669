package dev.wasl.stripe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmountsTest {
    @ParameterizedTest
    @CsvSource({
        "usd,1050,1050",
        "jpy,500,500",
        "isk,500,50000",
        "ugx,500,50000",
        "mga,50000,500",
        "huf,1050,1050",
        "kwd,5120,5120"
    })
    void convertsBothWays(String currency, long iso, long stripe) {
        assertThat(Amounts.write(Money.of(iso, currency))).isEqualTo(stripe);
        assertThat(Amounts.read(stripe, currency)).isEqualTo(Money.of(iso, currency));
    }

    @ParameterizedTest
    @CsvSource({"mga,50050,amount", "kwd,5124,amount", "iqd,5000,currency", "lyd,5000,currency"})
    void refusesWhatStripeCannotCharge(String currency, long iso, String field) {
        assertThatThrownBy(() -> Amounts.write(Money.of(iso, currency)))
                .isInstanceOf(InvalidField.class)
                .hasMessageStartingWith(field);
    }

    @Test
    void roundsOnlyFees() {
        assertThatThrownBy(() -> Amounts.read(1250, "isk")).isInstanceOf(Malformed.class);
        assertThatThrownBy(() -> Amounts.read(1000, "iqd")).isInstanceOf(Malformed.class);
        assertThat(Amounts.rounded(1250, "isk")).isEqualTo(Money.of(13, "ISK"));
    }
}
