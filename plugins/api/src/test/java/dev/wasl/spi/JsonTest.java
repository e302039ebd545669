package dev.wasl.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
