package dev.wasl.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+201001234567", "-2", "@SUM(A1)", " =1", "＝1"})
    void textThatLooksLikeAFormulaStaysText(String text) {
        assertThat(Csv.cell(text)).isEqualTo("'" + text);
        assertThat(Csv.cell("a;" + text)).isEqualTo("a;'" + text);
    }

    @Test
    void numbersAndPlainTextAreLeftAlone() {
        assertThat(Stream.of(new BigDecimal("-1.50"), "A-1", null).map(Csv::cell))
                .containsExactly("-1.50", "A-1", "");
    }
}
