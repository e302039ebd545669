package dev.wasl.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoneyTest {
    @ParameterizedTest
    @CsvSource({"1520.5,EGP,152050", "0.29,egp,29", "1.234,OMR,1234", "500,JPY,500", "1.5E+2,EGP,15000"})
    void convertsMajorUnitsExactly(BigDecimal major, String currency, long minor) {
        assertThat(Money.ofMajor(major, currency).minor()).isEqualTo(minor);
    }

    @ParameterizedTest
    @CsvSource({"1.005,EGP", "0.5,JPY", "-1,EGP", "1E+999999999,EGP", "1E-999999999,EGP", "1,XXX", "1,POUND"})
    void refusesWhatItWouldHaveToRound(BigDecimal major, String currency) {
        assertThatThrownBy(() -> Money.ofMajor(major, currency)).isInstanceOf(Malformed.class);
    }
}
