package dev.wasl.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @ParameterizedTest
    @ValueSource(strings = {"{\"a\":1,\"a\":2}", "{} {}", "{\"a\":"})
    void refusesBodiesThatTwoReadersCouldReadDifferently(String body) {
        assertThatThrownBy(() -> parse(body)).isInstanceOf(Malformed.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-01-10T12:00:00Z",
                "2027-01-10T15:30:00.000+03:30",
                "2027-01-10T12:00:00+0000",
                "2027-01-10 14:00:00"
            })
    void readsATimeByItsOffsetOrElseInTheGatewaysZone(String time) {
        assertThat(parse('"' + time + '"').instant(ZoneId.of("Africa/Cairo"))).isEqualTo("2027-01-10T12:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"\"2027-01-10T12:00:00\"", "\"2027-02-30T12:00:00Z\"", "null", "{}", "-1", "999999999999999"})
    void neverGuessesATime(String value) {
        assertThatThrownBy(() -> parse(value).instant()).isInstanceOf(Malformed.class);
        assertThatThrownBy(() -> parse(value).epochMillis()).isInstanceOf(Malformed.class);
        assertThat(parse(value).instantOrNull()).isNull();
    }

    @Test
    void readsTimesSince1970() {
        assertThat(parse("1799582400").epochSeconds()).isEqualTo(Instant.ofEpochSecond(1799582400));
        assertThat(parse("\"1799582400123\"").epochMillis()).isEqualTo(Instant.ofEpochMilli(1799582400123L));
    }

    @Test
    void removesOnlyWhatAPathNames() {
        Json order = parse("{\"id\":1,\"units\":[{\"id\":2,\"card\":{\"id\":3}},{\"card\":4}]}");

        assertThat(new String(order.withoutPaths("units.card.id", "no.such"), UTF_8))
                .isEqualTo("{\"id\":1,\"units\":[{\"id\":2,\"card\":{}},{\"card\":4}]}");
        assertThat(order.get("units").list().get(0).get("card.id").integer()).isEqualTo(3);
    }

    @Test
    void aMissingListIsNotAnEmptyOneWhereItIsRequired() {
        assertThat(parse("[]").requiredList()).isEmpty();
        assertThatThrownBy(() -> parse("{}").get("data").requiredList()).hasMessage("data is missing");
    }

    @Test
    void aBadUrlOrTokenIsMalformedAndIsNotQuoted() {
        Json answer = parse("{\"page\":\"https://pay.example/c[s_1\",\"token\":\" \"}");

        assertThatThrownBy(() -> answer.get("page").url())
                .isInstanceOf(Malformed.class)
                .hasMessage("page is not a URL");
        assertThatThrownBy(() -> answer.get("token").secret())
                .isInstanceOf(Malformed.class)
                .hasMessage("token is not a secret");
    }

    @Test
    void refusesDeepNesting() {
        assertThatThrownBy(() -> parse("[".repeat(65) + "]".repeat(65))).isInstanceOf(Malformed.class);
    }

    @Test
    void refusesAHugeExponent() {
        assertThatThrownBy(() -> parse("{\"a\":7e98761600000}")).isInstanceOf(Malformed.class);
        assertThatThrownBy(() -> parse("{\"a\":7e99999}").without("b")).isInstanceOf(Malformed.class);
    }

    @Test
    void keepsNumbersAsWritten() {
        assertThat(parse("{\"a\":{\"b\":150.10}}").get("a.b").text()).isEqualTo("150.10");
    }

    @Test
    void namesThePathOfAWrongValue() {
        assertThatThrownBy(() -> parse("{\"a\":[{\"b\":1.5}]}")
                        .get("a")
                        .list()
                        .get(0)
                        .get("b")
                        .integer())
                .hasMessage("a[0].b is not a whole number");
    }

    @Test
    void leavesOutMembersAtAnyDepth() {
        byte[] redacted = parse("{\"token\":1,\"a\":[{\"token\":2,\"b\":3}]}").without("token");
        assertThat(redacted).asString(UTF_8).isEqualTo("{\"a\":[{\"b\":3}]}");
    }

    @Test
    void tellsANullFromAMissingMemberAndAValueFromAList() {
        Json json = parse("{\"none\":null,\"list\":[],\"value\":0}");
        List<String> names = List.of("none", "list", "value", "missing");

        assertThat(names).filteredOn(name -> json.get(name).isNull()).containsExactly("none");
        assertThat(names).filteredOn(name -> json.get(name).isValue()).containsExactly("value");
        assertThat(names).filteredOn(name -> json.get(name).is("0", "null", "")).containsExactly("value");
        assertThat(json.first("missing", "none", "value", "list").textOrNull()).isEqualTo("0");
        assertThatThrownBy(() -> json.first("missing", "none").text()).hasMessage("missing is missing");
    }

    private static Json parse(String text) {
        return Json.parse(text.getBytes(UTF_8));
    }
}
