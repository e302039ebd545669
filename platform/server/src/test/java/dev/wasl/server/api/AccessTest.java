package dev.wasl.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.spi.call.Http;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccessTest extends RigTest {
    private String partnerKey;

    @BeforeEach
    void addPartner() {
        partnerKey = rig.addPartner("acme");
        rig.clock().advance(FailedKeys.WINDOW);
    }

    @Test
    void aMerchantInTheFileIsNoPartners() {
        assertThat(Rig.send(list(partnerKey)).problem()).isEqualTo("400 merchant_required");
        assertThat(Rig.send(list(partnerKey).header("Wasl-Merchant", shop.id())).problem())
                .isEqualTo("404 not_found");
    }

    @Test
    void aPartnerCanBuildAFormFromAPlugin() {
        JsonNode stripe = Rig.send(Http.Request.of("GET", rig.url() + "/v1/plugins")
                        .header("Authorization", "Bearer " + partnerKey))
                .expect(200)
                .get("data")
                .valueStream()
                .filter(plugin -> plugin.get("id").asText().equals("stripe"))
                .findFirst()
                .orElseThrow();

        assertThat(stripe.get("abilities")).map(JsonNode::asText).contains("checkout", "refund");
        assertThat(stripe.get("settings"))
                .map(setting -> Stream.of("name", "kind", "required", "secret")
                        .map(field -> setting.get(field).asText())
                        .toList())
                .contains(List.of("secret_key", "secret", "true", "true"));
    }

    @Test
    void aMerchantsKeyMayNameOnlyItself() {
        Rig.send(list(shop.apiKey()).header("Wasl-Merchant", shop.id())).expect(200);
        assertThat(Rig.send(list(shop.apiKey()).header("Wasl-Merchant", "other"))
                        .problem())
                .isEqualTo("403 forbidden");
    }

    @Test
    void wrongKeysAreThrottledWhileARightOneFromTheSameAddressWorks() {
        for (int i = 0; i < FailedKeys.MAX_PER_WINDOW; i++) {
            assertThat(Rig.send(list("wrong")).problem()).isEqualTo("401 unauthorized");
        }
        Rig.send(list(shop.apiKey())).expect(200);

        Reply throttled = Rig.send(list("wrong"));
        assertThat(throttled.problem()).isEqualTo("429 too_many_requests");
        assertThat(throttled.response().retryAfter()).isGreaterThanOrEqualTo(FailedKeys.WINDOW);
        Rig.send(list(shop.apiKey())).expect(200);

        rig.clock().advance(FailedKeys.WINDOW);
        assertThat(Rig.send(list("wrong")).problem()).isEqualTo("401 unauthorized");
    }

    private Http.Request list(String key) {
        return Http.Request.of("GET", rig.url() + "/v1/payments").header("Authorization", "Bearer " + key);
    }
}
