package dev.wasl.server.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.privacy.LooseBodies;
import dev.wasl.core.privacy.Retention;
import dev.wasl.core.store.BodyCompression;
import dev.wasl.core.store.Verifier;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Compressed and loose bodies. */
@Tag("slow")
class StoredBodiesTest extends RigTest {
    @Test
    void compressionChangesNothingThatAReaderOrAnErasureSees() {
        Shop merchant = rig.addShop();
        List<String> payments = new ArrayList<>();
        IntStream.range(0, 20).forEach(i -> payments.add(merchant.paid("stripe")));
        payments.add(merchant.paid("paymob"));
        post(merchant, "loose@example.com");
        List<Object> before = evidence(merchant, payments);
        rig.clock().advance(Duration.ofMinutes(2));
        merchant.paid("stripe");
        String fresh = count(
                merchant,
                "not loose and id >= '" + IdGenerator.floor("raw", rig.clock().instant()) + "'");

        compress();

        assertThat(count(merchant, "body is not null and not loose"))
                .isEqualTo(fresh)
                .isNotEqualTo("0");
        assertThat(count(merchant, "body is not null and loose")).isNotEqualTo("0");
        assertThat(count(merchant, "dictionary is not null")).isNotEqualTo("0");
        assertThat(count(merchant, "compressed is not null and dictionary is null"))
                .isNotEqualTo("0");
        assertThat(evidence(merchant, payments)).isEqualTo(before);
        assertThat(Verifier.verify(rig.core().database()).problems()).isEmpty();

        merchant.post("/v1/payments/" + payments.get(0) + "/erase", Map.of()).expect(200);
        assertThat(merchant.list("/v1/payments/" + payments.get(0) + "/notices"))
                .isNotEmpty()
                .noneMatch(notice -> notice.hasNonNull("body_base64"));
        new Retention(rig.core().database(), rig.clock(), Duration.ofMinutes(1)).sweep(merchant.id());
        assertThat(count(merchant, "compressed is not null")).isEqualTo("0");
    }

    @Test
    void aCompressedBodyCannotBeEditedAndVerifyFindsDamage() {
        Shop merchant = rig.addShop();
        merchant.paid("stripe");
        String own = " where merchant = '" + merchant.id() + "'";
        assertThatThrownBy(() -> query("update wasl.notice_bodies set body = 'x'" + own))
                .hasStackTraceContaining("append-only");
        rig.clock().advance(Duration.ofMinutes(2));
        compress();
        String damage =
                "update wasl.notice_bodies set compressed = set_byte(compressed, 20, 255 - get_byte(compressed, 20))"
                        + own;

        assertThatThrownBy(() -> query(damage)).hasStackTraceContaining("append-only");
        query("set session_replication_role = replica; " + damage);
        assertThat(Verifier.verify(rig.core().database()).problems())
                .isNotEmpty()
                .allMatch(problem -> problem.endsWith("cannot be decompressed"));
        query("set session_replication_role = replica; " + damage);
    }

    @Test
    void aCustomerIsFoundInLooseBodiesWhetherOrNotTheyAreIndexed() {
        Shop merchant = rig.addShop();
        Shop other = rig.addShop();
        post(other, "mona@example.com");
        post(merchant, "To: Mona@Example.com");
        post(merchant, "mona%40example.com");
        post(merchant, "+201001234567");
        post(merchant, " ".repeat(70_000) + "mona@example.com");
        post(merchant, "mona@example.org");
        post(merchant, "منى@example.com");
        new LooseBodies(rig.core().database()).index();
        assertThat(count(merchant, "mentions is not null")).isEqualTo("6");
        post(merchant, "later, mona@example.com");

        assertThat(erase(merchant, Map.of("email", "mona@example.com", "phone", "010 0123 4567")))
                .isEqualTo(5);
        assertThat(erase(merchant, Map.of("email", "منى@example.com"))).isEqualTo(1);
        assertThat(count(merchant, "true")).isEqualTo("1");
        assertThat(count(other, "true")).isEqualTo("1");
    }

    @Test
    void aParkedBodyIsLooseOnlyUntilItFindsItsPayment() {
        Shop merchant = rig.addShop();
        FakeGateway<?> gateway = merchant.gateway("fawry");
        FakeGateway.Foreign foreign = gateway.openForeign(Money.of(15_000, "EGP"));
        gateway.till().attempt(foreign.sale().number(), Transaction.Status.SUCCEEDED);
        rig.postAll(gateway, gateway.takeNotices().subList(0, 1));
        new LooseBodies(rig.core().database()).index();
        assertThat(count(merchant, "loose and mentions is not null")).isEqualTo("1");

        merchant.create("fawry", "gateway_reference", foreign.gatewayReference());

        assertThat(count(merchant, "loose or mentions is not null")).isEqualTo("0");
    }

    private void compress() {
        new BodyCompression(rig.core().database(), rig.clock(), Duration.ofMinutes(1)).run();
    }

    private List<Object> evidence(Shop merchant, List<String> payments) {
        List<Object> all = new ArrayList<>();
        for (String payment : payments) {
            all.add(merchant.list("/v1/payments/" + payment + "/notices"));
            rig.core()
                    .paymentNotices()
                    .all(merchant.id(), new PaymentId(payment))
                    .forEach(all::add);
        }
        return all;
    }

    private void post(Shop merchant, String text) {
        Notice notice = merchant.signedByStripe(
                "{\"id\":\"evt_1\",\"type\":\"customer.updated\",\"livemode\":false,\"data\":{\"object\":{\"note\":\""
                        + text + "\"}}}");
        assertThat(rig.post(rig.host(), "stripe", notice)
                        .expect(200)
                        .get("result")
                        .asText())
                .isEqualTo("ignored");
    }

    private static int erase(Shop merchant, Map<String, String> customer) {
        return merchant.post("/v1/customers/erase", customer)
                .expect(200)
                .get("bodies_erased")
                .asInt();
    }

    private String count(Shop merchant, String condition) {
        return query("select count(*) from wasl.notice_bodies where merchant = '" + merchant.id() + "' and ("
                + condition + ")");
    }

    private String query(String sql) {
        return TestDatabase.query(rig.database(), sql);
    }
}
