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

    /** Moves the clock on to that hour of tomorrow. */
    LocalDate tomorrowAt(int hour) {
        rig.clock().set(rig.today().plusDays(1).atTime(hour, 0).atZone(CAIRO).toInstant());
        rig.settle();
        return rig.today();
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
        return send("/v1/statements?provider=" + provider + "&date=" + date, file, key);
    }

    Reply send(String path, String file, String key) {
        return shop.send(new Http.Request(
                "POST",
                URI.create(rig.url() + path),
                Map.of("Content-Type", "text/csv", "Idempotency-Key", key),
                file.getBytes(UTF_8)));
    }

    /** The provider may be followed by more of the query. */
    JsonNode compareFile(String provider, String file) {
        return finished(send(
                "/v1/statements?provider=" + provider, file, UUID.randomUUID().toString()));
    }

    JsonNode tickOff(String file) {
        return send(
                        "/v1/bank-statements?bank=cib",
                        "Date,Description,Debit,Credit\n" + file,
                        UUID.randomUUID().toString())
                .expect(200);
    }

    /** The id by which Stripe's files name the payment's charge. */
    String stripeCharge(String payment) {
        return "ch_" + shop.sale(payment).charge().orElseThrow().number();
    }

    JsonNode day(String provider, LocalDate date) {
        return shop.list("/v1/reconciled-days?provider=" + provider + "&from=" + date + "&to=" + date)
                .get(0);
    }

    /** Such as "stripe EGP 500 2027-01-15 0": what is owed, since when, and what is in transit. */
    List<String> owed(LocalDate date) {
        return shop.list("/v1/gateway-balances?date=" + date).stream()
                .map(each -> fields(each, "provider", "currency", "owed", "since", "in_transit"))
                .toList();
    }

    void resolve(JsonNode supportCase, String action) {
        shop.post("/v1/cases/" + supportCase.get("id").asText() + "/resolve", Map.of("action", action))
                .expect(200);
        rig.settle();
    }

    static String fields(JsonNode of, String... names) {
        return Stream.of(names).map(name -> of.get(name).asText()).collect(Collectors.joining(" "));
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
        String id = started.expectId(202);
        rig.settle();
        return shop.get("/v1/reconciliations/" + id).expect(200);
    }

    /** Such as "equal 2": the status, and how many matched. */
    static String outcome(JsonNode run) {
        return run.get("status").asText() + " " + run.get("matched");
    }

    List<String> differences(JsonNode run) {
        return shop.list("/v1/reconciliations/" + run.get("id").asText() + "/differences").stream()
                .map(each -> fields(each, "kind", "type", "transaction_id", "ours", "theirs"))
                .toList();
    }

    List<JsonNode> cases() {
        return shop.list("/v1/cases?kind=reconciliation");
    }

    JsonNode report(LocalDate date) {
        return shop.get("/v1/reports/daily?date=" + date).expect(200).get("data");
    }
}
