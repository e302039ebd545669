package dev.wasl.core.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class MentionsTest {
    @Test
    void everyPartOfATextHasOnlyKeysOfTheWhole() {
        String text = "{\"to\":\"Mona.Adel.Of.Alexandria@Example.com\",\"n\":\"+201001234567\"}a@b&e=m%40x.eg منى@مصر";
        List<Integer> whole = keysOf("shop", text);

        for (int start = 0; start < text.length(); start++) {
            for (int end = start; end <= text.length(); end++) {
                assertThat(whole.containsAll(
                                keysOf("shop", text.substring(start, end).toLowerCase(Locale.ROOT))))
                        .as(text.substring(start, end))
                        .isTrue();
            }
        }
    }

    @Test
    void keysTellCustomersAndMerchantsApart() {
        for (String mention : List.of("m@example.com", "mona%40example.com", "001234567")) {
            assertThat(keysOf("shop", mention))
                    .isNotEmpty()
                    .doesNotContainAnyElementsOf(keysOf("other", mention))
                    .doesNotContainAnyElementsOf(keysOf("shop", "adel@example.com adel%40example.com 001234568"));
        }
    }

    private static List<Integer> keysOf(String merchant, String text) {
        return List.of(Mentions.keysOf(merchant, text.getBytes(UTF_8)));
    }
}
