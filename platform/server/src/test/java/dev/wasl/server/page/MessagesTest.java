package dev.wasl.server.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Money;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Currency;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessagesTest {

    @Test
    void moneyHasItsCurrencysDecimals() {
        Messages english = new Messages("none", Language.ENGLISH);
        assertThat(english.money(Money.of(123_456_789, "EGP"))).isEqualTo("EGP\u00a01,234,567.89");
        assertThat(english.money(Money.of(1500, "JPY"))).isEqualTo("JPY\u00a01,500");
        assertThat(english.money(-1500, Currency.getInstance("KWD"))).isEqualTo("KWD\u00a0-1.500");
        assertThat(new Messages("none", Language.ARABIC).money(Money.of(15_000, "EGP")))
                .contains("150.00")
                .endsWith("ج.م");
    }

    @Test
    void rialsAreWholeUnlessAFractionWouldBeHidden() {
        Messages english = new Messages("none", Language.ENGLISH);
        assertThat(english.money(Money.of(50_000_000, "IRR"))).isEqualTo("IRR\u00a0500,000");
        assertThat(english.money(-150, Currency.getInstance("IRR"))).isEqualTo("IRR\u00a0-1.50");
        assertThat(Money.of(50_000_000, "IRR")).hasToString("500000 IRR");
        assertThat(new Messages("none", Language.PERSIAN).money(Money.of(50_000_000, "IRR")))
                .contains("۵۰۰٬۰۰۰")
                .endsWith("ریال");
    }

    @ParameterizedTest
    @CsvSource({
        "2027-01-02,۱۲ دی ۱۴۰۵",
        "2025-03-20,۳۰ اسفند ۱۴۰۳",
        "2025-03-21,۱ فروردین ۱۴۰۴",
        "2026-09-22,۳۱ شهریور ۱۴۰۵",
        "2026-09-23,۱ مهر ۱۴۰۵",
        "1979-02-11,۲۲ بهمن ۱۳۵۷"
    })
    void persianDatesAreSolarHijri(String day, String expected) {
        assertThat(new Messages("none", Language.PERSIAN).time(Instant.parse(day + "T09:05:00Z"), ZoneId.of("UTC")))
                .isEqualTo(expected + "، ۰۹:۰۵");
    }

    @Test
    void everyMessageOfTheCoreHasArabicWords() throws IOException {
        Pattern message = Pattern.compile("Message\\.of\\(\\s*\"(\\w+)\",\\s*\"([^\"]*)\"");
        Map<String, String> english = new HashMap<>();
        try (Stream<Path> core = Files.walk(Path.of("../core/src/main/java"));
                Stream<Path> server = Files.walk(Path.of("src/main/java"))) {
            for (Path file :
                    Stream.concat(core, server).filter(Files::isRegularFile).toList()) {
                message.matcher(Files.readString(file))
                        .results()
                        .forEach(found -> assertThat(english.put(found.group(1), found.group(2)))
                                .as(found.group(1))
                                .isNull());
            }
        }

        assertThat(english)
                .hasSizeGreaterThan(50)
                .allSatisfy((code, text) -> assertThat(new Messages("core", Language.ARABIC)
                                .get(
                                        code,
                                        Collections.nCopies(text.split("\\{", -1).length - 1, "0")
                                                .toArray()))
                        .doesNotContainPattern("[a-zA-Z]"));
    }

    @Test
    void everyLanguageHasTheSameTextsWithTheSameValues() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/main/resources/dev/wasl/server/messages"))) {
            for (Path english : files.filter(file -> file.toString().endsWith("_en.properties"))
                    .toList()) {
                assertThat(placesIn(Path.of(english.toString().replace("_en.", "_ar."))))
                        .as(english.toString())
                        .isEqualTo(placesIn(english));
                if (english.endsWith("payer_en.properties")) {
                    assertThat(placesIn(english.resolveSibling("payer_fa.properties")))
                            .isEqualTo(placesIn(english));
                }
            }
        }
    }

    private static Map<String, Set<String>> placesIn(Path file) throws IOException {
        Properties texts = new Properties();
        texts.load(new StringReader(Files.readString(file)));
        return texts.stringPropertyNames().stream()
                .collect(Collectors.toMap(
                        key -> key,
                        key -> Pattern.compile("\\{\\d}")
                                .matcher(texts.getProperty(key))
                                .results()
                                .map(place -> place.group())
                                .collect(Collectors.toSet())));
    }

    @Test
    void timeIsInTheGivenZone() {
        Instant time = Instant.parse("2027-01-02T22:05:00Z");
        ZoneId cairo = ZoneId.of("Africa/Cairo");
        assertThat(new Messages("none", Language.ENGLISH).time(time, cairo)).isEqualTo("3 Jan 2027, 00:05");
        assertThat(new Messages("none", Language.ARABIC).time(time, cairo)).isEqualTo("3 يناير 2027، 00:05");
    }
}
