package dev.wasl.server.statement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.net.URI;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A shop's reconciliations, through the API. */
record Books(Rig rig, Shop shop) {
    static final ZoneId CAIRO = ZoneId.of("Africa/Cairo");
    static final String HEADER = "transaction_id,type,amount,currency,date,fee\n";

    LocalDate today() {
        return LocalDate.ofInstant(rig.clock().instant(), CAIRO);
    }

    /** Moves the clock on to that hour of tomorrow. */
    LocalDate tomorrowAt(int hour) {
        rig.clock().set(today().plusDays(1).atTime(hour, 0).atZone(CAIRO).toInstant());
        rig.settle();
        return today();
    }

    String charge(String payment) {
        return shop.payment(payment).at("/charges/0/transaction_id").asText();
    }

    /** At the gateway's dashboard, with its notice lost. */
    void refundUnheard(String payment, long amount) {
        assertThat(shop.gatewayOf(payment).till().refund(shop.sale(payment).number(), amount, null))
                .isPresent();
        shop.gatewayOf(payment).takeNotices();
    }

    Reply upload(String provider, LocalDate date, String file, String key) {
        return shop.send(new Http.Request(
                "POST",
                URI.create(rig.url() + "/v1/statements?provider=" + provider + "&date=" + date),
                Map.of("Content-Type", "text/csv", "Idempotency-Key", key),
                file.getBytes(UTF_8)));
    }

    JsonNode compare(String provider, LocalDate date, String... rows) {
        return finished(upload(
                provider,
                date,
                HEADER + String.join("\n", rows),
                UUID.randomUUID().toString()));
    }

    JsonNode askTheGateway(String provider, LocalDate date) {
        return finished(shop.post("/v1/reconciliations", Map.of("provider", provider, "date", date.toString())));
    }

    private JsonNode finished(Reply started) {
        String id = started.expect(202).get("id").asText();
        rig.settle();
        return shop.get("/v1/reconciliations/" + id).expect(200);
    }

    /** Such as "equal 2": the status, and how many matched. */
    static String outcome(JsonNode run) {
        return run.get("status").asText() + " " + run.get("matched");
    }

    List<String> differences(JsonNode run) {
        return shop.list("/v1/reconciliations/" + run.get("id").asText() + "/differences").stream()
                .map(each -> Stream.of("kind", "type", "transaction_id", "ours", "theirs")
                        .map(field -> each.get(field).asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    List<JsonNode> cases() {
        return shop.list("/v1/cases?kind=reconciliation");
    }

    JsonNode report(LocalDate date) {
        return shop.get("/v1/reports/daily?date=" + date).expect(200).get("data");
    }
}
