package dev.wasl.spi.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouterTest {
    @ParameterizedTest
    @CsvSource({
        "POST, /token, none, 200, token",
        "GET, /orders/7, Bearer key, 200, order 7",
        "GET, /orders/7/refunds, Bearer key, 200, refunds of 7",
        "GET, /orders/7, Bearer wrong, 401, who",
        "POST, /orders, Bearer key, 400, amount is missing",
        "PUT, /orders/7, Bearer key, 404, Not Found"
    })
    void theFirstStepThatAppliesAnswers(String method, String path, String key, int status, String text) {
        Router router = new Router(
                Http.Request.of(method, "http://127.0.0.1/base" + path).header("Authorization", key));

        Http.Response answer = router.on("POST /token", id -> Http.Response.json(200, "token"))
                .require(router.hasBearer(new Secret("key")), Http.Response.json(401, "who"))
                .on(
                        "POST /orders",
                        id -> Http.Response.json(
                                200, router.json().get("amount").text()))
                .on("GET /orders/{id}", id -> Http.Response.json(200, "order " + id))
                .on("GET /orders/{id}/refunds", id -> Http.Response.json(200, "refunds of " + id))
                .answer();

        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.text()).contains(text);
    }

    @Test
    void anIdIsReadOnlyAsItWasWritten() {
        IdFormat format = new IdFormat("A", 35);

        assertThat(format.format(5000)).hasSize(36).startsWith("A000");
        assertThat(format.parse(format.format(5000))).contains(5000L);
        assertThat(format.parse("A5000")).isEmpty();
        assertThat(format.parse("A" + "9".repeat(35))).isEmpty();
    }
}
