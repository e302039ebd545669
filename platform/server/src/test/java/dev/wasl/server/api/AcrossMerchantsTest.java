package dev.wasl.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.standardwebhooks.Webhook;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.support.Message;
import dev.wasl.loopback.LoopbackServer;
import dev.wasl.server.rig.PartnerApp;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a partner hears and reads of all its merchants. Each test has a partner of its own. */
class AcrossMerchantsTest extends RigTest {
    private static final String SECRET = "whsec_MTIzNDU2NzgxMjM0NTY3ODEyMzQ1Njc4";

    private final Queue<Http.Request> received = new ConcurrentLinkedQueue<>();
    private volatile int endpointStatus;
    private LoopbackServer endpoint;
    private int partners;
    private PartnerApp partner;
    private Shop first;
    private Shop second;
    private Shop rivals;

    @BeforeAll
    void addRival() {
        rivals = new PartnerApp(rig, rig.addPartner("rival")).onboard("stripe");
    }

    @BeforeEach
    void addPartner() {
        received.clear();
        endpointStatus = 200;
        endpoint = new LoopbackServer(request -> {
            received.add(request);
            return Http.Response.json(endpointStatus, Map.of("debug", "the partner's own business"));
        });
        partners++;
        partner = new PartnerApp(rig, configurePartner(true));
        first = partner.onboard("stripe");
        second = partner.onboard("stripe");
    }

    @AfterEach
    void closeEndpoint() {
        endpoint.close();
    }

    @Test
    void oneCursorReadsEveryEventOfItsMerchantsAndNoOthers() {
        List.of(first, rivals, second, shop, first).forEach(each -> each.paid("stripe"));

        assertThat(merchantsOf(readAll("/v1/events?limit=2&type=payment.paid")))
                .containsExactly(first.id(), second.id(), first.id());
        List<JsonNode> all = readAll("/v1/events?limit=4");
        assertThat(all)
                .containsExactlyInAnyOrderElementsOf(Stream.of(first, second)
                        .flatMap(each -> each.list("/v1/events").stream())
                        .toList());

        second.create("stripe");
        assertThat(merchantsOf(readAll(
                        "/v1/events?after=" + all.get(all.size() - 1).get("id").asText())))
                .containsExactly(second.id());
        String foreign = rivals.list("/v1/events").get(0).get("id").asText();
        assertThat(partner.get("/v1/events?after=" + foreign).problem()).isEqualTo("422 invalid_field");
        assertThat(partner.get("/v1/events?payment=pay_1").problem()).isEqualTo("400 merchant_required");
    }

    @Test
    void itsCasesAreOneListAndItIsNamedAsTheOneWhoResolves() {
        List.of(second, rivals, shop, first)
                .forEach(each -> rig.core()
                        .raise(each.id(), new NewCase(Case.Kind.BAD_SIGNATURES, "1", Message.untranslated("Look."))));
        List<JsonNode> cases = readAll("/v1/cases?limit=1");
        assertThat(merchantsOf(cases)).containsExactly(second.id(), first.id());

        JsonNode resolved = partner.send(
                        "POST",
                        "/v1/cases/" + cases.get(0).get("id").asText() + "/resolve",
                        Map.of("action", "dismiss"),
                        "Wasl-Merchant",
                        second.id())
                .expect(200);

        assertThat(resolved.at("/resolution/actor").asText()).isEqualTo("partner:acme" + partners);
        assertThat(merchantsOf(readAll("/v1/cases?status=open"))).containsExactly(first.id());
    }

    @Test
    void reportsSumEachMerchantApartOnItsOwnDays() {
        partner.onboard("stripe");
        List.of(first, rivals, second, shop, second).forEach(each -> each.paid("stripe"));
        LocalDate today = rig.today();
        String range = "/v1/reports/summary?from=" + today.minusDays(30) + "&to=" + today;

        for (String report : List.of("/v1/reports/daily?date=" + today, range)) {
            assertThat(readAll(report + "&limit=1"))
                    .map(row -> row.get("merchant").asText() + " " + row.get("gross"))
                    .containsExactlyInAnyOrder(first.id() + " 15000", second.id() + " 30000");
            assertThat(partner.get(report + "&format=csv").response().text())
                    .startsWith("merchant,")
                    .contains(
                            first.id() + "," + today + ",stripe,EGP,150.00",
                            second.id() + "," + today + ",stripe,EGP,300.00")
                    .doesNotContain(rivals.id() + ",");
        }
        assertThat(merchantsOf(partner.get(range)
                        .expect(200)
                        .get("totals")
                        .valueStream()
                        .toList()))
                .containsExactlyInAnyOrder(first.id(), second.id());
        assertThat(readAll("/v1/reports/daily?date=" + today.minusDays(1))).isEmpty();
        assertThat(partner.get("/v1/reports/summary?from=" + today + "&to=2001-01-01&format=csv")
                        .problem())
                .isEqualTo("422 invalid_field");
    }

    @Test
    void itsEndpointGetsItsMerchantsEventsUnderItsOwnSecret() throws Exception {
        String payment = first.paid("stripe");
        List.of(rivals, shop, second).forEach(each -> each.paid("stripe"));

        assertThat(merchantsOf(heard())).containsExactly(first.id(), second.id());
        assertThat(first.deliveries("payment.paid", payment)).hasSize(1);
        for (Http.Request delivery : received) {
            Map<String, String> headers = delivery.headers();
            assertThat(headers)
                    .containsEntry(
                            "webhook-signature",
                            new Webhook(SECRET)
                                    .sign(
                                            headers.get("webhook-id"),
                                            Long.parseLong(headers.get("webhook-timestamp")),
                                            new String(delivery.body(), UTF_8)));
        }
    }

    @Test
    void anEndpointThatLeavesTheFileForAWhileMissesNothing() {
        configurePartner(false);
        first.paid("stripe");
        rig.pass(Duration.ofMinutes(10));
        assertThat(received).isEmpty();

        configurePartner(true);
        rig.pass(Duration.ofSeconds(5));

        assertThat(merchantsOf(heard())).containsExactly(first.id());
    }

    @Test
    void aFailedDeliveryIsRetriedFromItsCaseAndTheMerchantNeverReadsTheAnswer() {
        endpointStatus = 410;
        String payment = first.paid("stripe");
        JsonNode failure = first.list("/v1/cases?kind=delivery_failed").get(0);
        assertThat(failure.get("summary").asText()).endsWith("HTTP 410");

        endpointStatus = 200;
        received.clear();
        first.post("/v1/cases/" + failure.get("id").asText() + "/resolve", Map.of("action", "retry"))
                .expect(200);
        rig.settle();

        assertThat(heard()).map(event -> event.at("/data/id").asText()).contains(payment);
        assertThat(first.deliveries("payment.paid", payment)).hasSize(1);
    }

    private String configurePartner(boolean withEndpoint) {
        return rig.addPartner(
                "acme" + partners,
                "endpoints",
                withEndpoint
                        ? List.of(Map.of("url", endpoint.url(), "secret", SECRET, "events", List.of("payment.paid")))
                        : null);
    }

    private List<JsonNode> heard() {
        return received.stream().map(delivery -> Reply.parse(delivery.body())).toList();
    }

    private List<JsonNode> readAll(String path) {
        List<JsonNode> items = new ArrayList<>();
        String after = "";
        for (int pages = 0; pages < 20; pages++) {
            JsonNode page = partner.get(path + after).expect(200);
            page.get("data").forEach(items::add);
            if (page.get("next").isNull()) {
                return items;
            }
            after = "&after=" + page.get("next").asText();
        }
        throw new AssertionError("the list never ends");
    }

    private static List<String> merchantsOf(List<JsonNode> items) {
        return items.stream().map(item -> item.get("merchant").asText()).toList();
    }
}
