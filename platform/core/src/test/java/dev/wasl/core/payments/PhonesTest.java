package dev.wasl.core.payments;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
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
        "+966 050 123 4567,+966501234567",
        "+44 (0)20 7946 0958,+442079460958",
        "+39 02 1234 5678,+390212345678",
        "+999 1234 5678,+99912345678",
        "0100123,0100123",
        "+1 201 555 0123,+12015550123"
    })
    void guessesNoCountry(String typed, String kept) {
        assertThat(Phones.normalize(typed)).isEqualTo(kept);
    }

    @Test
    void aSearchAlsoFindsANumberThatWasStoredWithItsTrunkPrefix() {
        assertThat(Phones.storedForms("+44 (0)20 7946 0958")).containsOnly("+442079460958", "+4402079460958");
    }
}
