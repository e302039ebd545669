package dev.wasl.server.rig;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.io.UncheckedIOException;

public record Reply(Http.Response response) {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    public static JsonNode parse(byte[] json) {
        try {
            return MAPPER.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int status() {
        return response.status();
    }

    public JsonNode json() {
        return parse(response.body());
    }

    /** The body, once the status is as expected. */
    public JsonNode expect(int status) {
        assertThat(status()).as(response.text()).isEqualTo(status);
        return json();
    }

    /** The id of what was made, once the status is as expected. */
    public String expectId(int status) {
        return expect(status).get("id").asText();
    }

    /** The status and the problem's code, such as "409 order_paid". */
    public String problem() {
        return status() + " " + json().path("code").asText();
    }
}
