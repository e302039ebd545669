package dev.wasl.spi;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void noCharacterIsCutInTwo() {
        assertThat(Text.shorten("a🎁b", 2)).isEqualTo("a🎁");
        assertThat(Text.shorten("a🎁b", 3)).isEqualTo("a🎁b");
        assertThat(Text.shortenToBytes("a🎁b", 4)).isEqualTo("a");
        assertThat(Text.shortenToBytes("وصل", 5)).isEqualTo("وص");
        assertThat(Text.shortenToBytes("وصل", 6)).isEqualTo("وصل");
    }
}
