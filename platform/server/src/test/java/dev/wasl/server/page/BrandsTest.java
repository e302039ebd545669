package dev.wasl.server.page;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrandsTest {
    @ParameterizedTest
    @CsvSource({"0b6b5d, 0b6b5d", "000000, 000000", "0000ff, 0000ff", "ffffff, 6b6b6b"})
    void onlyAColourThatIsTooLightIsDarkened(String color, String readable) {
        assertThat("%06x".formatted(Brands.readable(Integer.parseInt(color, 16))))
                .isEqualTo(readable);
    }
}
