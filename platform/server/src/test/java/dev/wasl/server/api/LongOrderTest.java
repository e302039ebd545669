package dev.wasl.server.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Orders that cannot share a read: one with a long history, and a damaged one. */
@Tag("slow")
class LongOrderTest extends RigTest {
    @Test
    void aLongOrderIsShownAsEachEventLeftItAndItsReadersShareItsEvents() {
        String payment = shop.paid("stripe", "description", "long");
        for (int i = 0; i < 20; i++) {
            shop.refund(payment, 1L);
            shop.hearAll();
        }
        String other = shop.paid("stripe");

        for (String filter : List.of("", "&payment=" + payment)) {
            assertThat(shop.list("/v1/events?type=payment.refunded" + filter))
                    .map(event -> event.at("/data/refunds").size())
                    .isEqualTo(IntStream.rangeClosed(1, 20).boxed().toList());
        }
        assertThat(shop.deliveries("payment.refunded", payment)).hasSize(20);
        assertThat(shop.list("/v1/payments?status=paid"))
                .map(each -> each.get("id").asText())
                .containsSubsequence(payment, other);
        assertThat(shop.storedOrder(payment).history().at(1))
                .isSameAs(shop.storedOrder(payment).history().at(1));
        assertThat(shop.payment(payment).at("/customer/email").asText()).isEqualTo("payer@example.com");
        shop.post("/v1/payments/" + payment + "/erase", Map.of()).expect(200);
        assertThat(shop.payment(payment).at("/customer/email").isNull()).isTrue();
    }

    @Test
    void aDamagedOrderFailsOnlyItsOwnReadAndNoListPassesForWhole() {
        Shop own = rig.addShop("endpoints", List.of());
        List<String> payments = IntStream.range(0, 80)
                .mapToObj(i -> own.post(
                                "/v1/payments",
                                Shop.request("stripe", "gateway_reference", "pi_" + i, "description", "x".repeat(500)))
                        .expectId(202))
                .toList();
        OrderReader orderReader = rig.core().orderReader();
        String sound = orderReader
                .ofPayment(own.id(), new PaymentId(payments.get(0)))
                .order()
                .id()
                .value();
        String damaged = orderReader
                .ofPayment(own.id(), new PaymentId(payments.get(79)))
                .order()
                .id()
                .value();
        assertThat(own.list("/v1/events?limit=200")).hasSize(80);
        changeType(damaged, "'x' || type");
        try {
            List<Supplier<StoredOrder>> reads = IntStream.range(0, 100)
                    .mapToObj(i -> orderReader.request(own.id(), new StreamId(i % 2 == 0 ? sound : damaged)))
                    .toList();
            for (int i = 0; i < reads.size(); i += 2) {
                assertThat(reads.get(i).get().order().id().value()).isEqualTo(sound);
                assertThatThrownBy(reads.get(i + 1)::get).isInstanceOf(RuntimeException.class);
            }

            assertThat(own.list("/v1/payments?limit=79")).hasSize(79);
            assertThat(own.get("/v1/payments?after=" + payments.get(60)).problem())
                    .isEqualTo("503 overloaded");
            assertThatThrownBy(() -> own.get("/v1/payments?limit=200")).isInstanceOf(Http.NoAnswer.class);
        } finally {
            changeType(damaged, "substr(type, 2)");
        }
    }

    private void changeType(String stream, String type) {
        rig.core().database().write(sql -> {
            sql.execute("alter table wasl.events disable trigger append_only");
            sql.execute("update wasl.events set type = " + type + " where stream = ?", stream);
            return sql.execute("alter table wasl.events enable trigger append_only");
        });
    }
}
