package dev.wasl.server.money;

import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.RigTest;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Stripe and Kashier say that their simulators do not. JSON is written with single quotes. */
class GatewayAnswersTest extends RigTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theUncapturedPartOfAHoldIsNotRefundedButARealRefundIs(boolean releaseComesFirst) {
        String id = "pi_hold_" + releaseComesFirst;
        String spec = "{'id':'" + id + "','status':'succeeded','amount':10000,'amount_received':6000,'currency':'egp'}";
        String refund =
                "{'id':'re_%s','payment_intent':'" + id + "','status':'succeeded','amount':4000,'currency':'egp'}";
        String release = refund.formatted("release");
        List<String> refunds = new CopyOnWriteArrayList<>(List.of(release));
        shop.gateway("stripe")
                .intercept((request, gateway) -> switch (request.url().getPath().split("/", -1)[2]) {
                    case "payment_intents" -> answer(200, spec);
                    case "refunds" -> answer(200, "{'data':" + refunds + "}");
                    case "disputes" -> answer(200, "{'data':[]}");
                    default -> gateway.send(request);
                });
        String payment = shop.create("stripe", "gateway_reference", id, "amount", 6000, "wallet", id);
        Notice captured = event("payment_intent.succeeded", spec);
        Notice released = event("refund.created", release);

        post(releaseComesFirst ? released : captured);
        post(releaseComesFirst ? captured : released);

        assertThat(shop.status(payment)).isEqualTo("paid");
        assertThat(shop.balance(id)).isEqualTo(6000);

        refunds.add(0, refund.formatted("real"));
        post(event("refund.created", refunds.get(0)));

        assertThat(shop.balance(id)).isEqualTo(2000);
        assertThat(shop.openCases(payment)).isEmpty();
    }

    @Test
    void aClientSecretIsNotStoredEvenFromAnUnreadableNotice() {
        String spec = "{'id':'pi_open','status':%s,'client_secret':'pi_open_secret_abc'}";

        post(event("payment_intent.processing", spec.formatted("'processing'")));
        post(event("payment_intent.processing", spec.formatted("null")));

        List<byte[]> bodies =
                rig.core().database().read(sql -> sql.selectFrom(NOTICE_BODIES).fetch(NOTICE_BODIES.BODY));
        assertThat(bodies)
                .map(body -> new String(body, UTF_8))
                .filteredOn(body -> body.contains("pi_open"))
                .hasSize(2)
                .noneMatch(body -> body.contains("_secret_abc"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stripe", "kashier"})
    void aPageThatIsNotFoundDoesNotHideADashboardRefund(String provider) {
        String payment = shop.paid(provider, "wallet", provider);
        FakeGateway<?> gateway = shop.gateway(provider);
        gateway.till().refund(shop.sale(payment).number(), 5000, null);
        gateway.intercept((request, simulator) -> answer(404, "<h1>Not Found</h1>"));
        List<Notice> notices = gateway.takeNotices();

        // The last is a hint at both gateways.
        rig.postAll(gateway, notices.subList(notices.size() - 1, notices.size()));
        assertThat(shop.balance(provider)).isEqualTo(15_000);
        gateway.behave();
        rig.pass(Duration.ofMinutes(10));

        assertThat(shop.balance(provider)).isEqualTo(10_000);
    }

    @Test
    void kashiersTransient401DoesNotFailACheckout() {
        AtomicBoolean failed = new AtomicBoolean();
        shop.gateway("kashier")
                .intercept((request, gateway) -> request.method().equals("POST") && !failed.getAndSet(true)
                        ? answer(401, "{'error':'Authorization error','message':'read ECONNRESET'}")
                        : gateway.send(request));
        String payment = shop.create("kashier");
        rig.pass(Duration.ofMinutes(1));

        shop.pay(payment);

        assertThat(failed).isTrue();
        assertThat(shop.status(payment)).isEqualTo("paid");
    }

    @ParameterizedTest
    @ValueSource(strings = {"stripe", "kashier"})
    void anAttemptThatFollowsADeclineIsWatchedUntilItEnds(String provider) {
        String payment = shop.create(provider);
        FakeGateway<?> gateway = shop.gateway(provider);
        rig.postAll(gateway, shop.attempt(payment, Transaction.Status.FAILED));
        rig.postAll(gateway, shop.attempt(payment, Transaction.Status.PENDING));
        if (provider.equals("kashier")) {
            gateway.till().close(shop.sale(payment).number(), Sale.Status.EXPIRED);
        }

        rig.pass(Duration.ofHours(3));
        assertThat(shop.eventTypes(payment)).doesNotContain("payment.expired");
        gateway.till().settle(shop.sale(payment).transactions().get(1), Transaction.Status.SUCCEEDED);
        rig.pass(Duration.ofHours(7));

        assertThat(shop.status(payment)).isEqualTo("paid");
    }

    private Notice event(String type, String resource) {
        return shop.signedByStripe("{'api_version':'2024-12-18.acacia','type':'%s','data':{'object':%s}}"
                .formatted(type, resource)
                .replace('\'', '"'));
    }

    private void post(Notice notice) {
        rig.postAll(shop.gateway("stripe"), List.of(notice));
    }

    private static Http.Response answer(int status, String body) {
        return new Http.Response(status, Map.of(), body.replace('\'', '"').getBytes(UTF_8));
    }
}
