package dev.wasl.core.payments;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PhonesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "01001234567",
                "+201001234567",
                "0020 100 123 4567",
                "+20 (0)100-123-4567",
                "201001234567",
                "٠١٠٠١٢٣٤٥٦٧",
                "۰۱۰۰ ۱۲۳ ۴۵۶۷",
                "\u202a+20 100 123 4567\u202c",
                "+2 01001234567"
            })
    void readsAnEgyptianMobileAsPeopleTypeIt(String typed) {
        assertThat(Phones.normalize(typed)).isEqualTo("+201001234567");
    }

    @ParameterizedTest
    @CsvSource({
        "00966 50 123 4567,+966501234567",
        "0501234567,0501234567",
        "0100123,0100123",
        "+1 201 555 0123,+12015550123"
    })
    void guessesNoCountry(String typed, String kept) {
        assertThat(Phones.normalize(typed)).isEqualTo(kept);
    }
}
