package dev.wasl.server.webhook;

import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wasl.server.host.Host;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.RigTest;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Notice;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Copies of one signed text cost little, and never shut out the genuine notice. */
@Tag("slow")
class CopiesTest extends RigTest {
    private static final int COPIES = 24;
    private Host second;

    @BeforeAll
    void addHost() {
        second = rig.addHost();
    }

    @EachProvider
    void fiveCopiesAreKeptOnAllHostsTogether(String provider) {
        String payment = shop.create(provider);
        Notice genuine = shop.attempt(payment, SUCCEEDED).get(0);
        int before = rows("notices where source = 'notice'");

        assertThat(AtOnce.run(COPIES, i -> post(provider, i, withQuery(genuine, "pad=" + i))))
                .containsOnly(200);
        rig.settle();

        assertThat(shop.status(payment)).isEqualTo("paid");
        assertThat(rows("notices where source = 'notice'") - before).isEqualTo(5);
    }

    @Test
    void oneLargeCopyIsKeptAndLeavesRoomForTheGenuineNotice() {
        String payment = shop.create("paymob");
        Notice genuine = shop.attempt(payment, SUCCEEDED).get(0);

        flood("paymob", i -> edit(genuine, body -> body.put("pad", "x".repeat(70_000 + i))));
        rig.postAll(shop.gateway("paymob"), List.of(genuine));

        assertThat(bodies(payment)).hasSize(2).endsWith(genuine.body());
    }

    @Test
    void aProofIsAppliedAndKeptAfterAnyNumberOfHints() {
        // The first payment's inquiry may be what tells Wasl whose account this is.
        shop.paid("paymob");
        String payment = shop.create("paymob");
        Notice genuine = shop.attempt(payment, SUCCEEDED).get(0);
        shop.gateway("paymob").intercept(FakeGateway.LOSING_ANSWERS);

        flood("paymob", i -> edit(genuine, body -> body.put("type", "OTHER" + i)));
        assertThat(shop.status(payment)).isEqualTo("pending");
        rig.postAll(shop.gateway("paymob"), List.of(genuine));

        assertThat(shop.status(payment)).isEqualTo("paid");
        assertThat(bodies(payment)).hasSize(6).endsWith(genuine.body());
    }

    @Test
    void unsignedPartsOfASplitPaymentMakeNoNewText() {
        String payment = shop.create("paymob");
        Notice genuine = shop.attempt(payment, SUCCEEDED).get(0);

        flood(
                "paymob",
                i -> edit(genuine, body -> {
                    ObjectNode part = ((ObjectNode) body.remove("obj")).put("hmac", genuine.parameter("hmac"));
                    body.putArray("transactions")
                            .add(part.deepCopy().put("id", i))
                            .add(part);
                }));

        assertThat(bodies(payment)).hasSize(5);
    }

    @EachProvider
    void parkedCopiesAreBoundedAndStillPayThePaymentThatAppears(String provider) {
        FakeGateway<?> gateway = shop.gateway(provider);
        FakeGateway.Foreign checkout = gateway.openForeign(Money.of(15_000, "EGP"));
        gateway.takeNotices();
        gateway.till().attempt(checkout.sale().number(), SUCCEEDED);
        List<Notice> genuine = gateway.takeNotices();
        int before = rows("(select distinct notice_id from wasl.parked_findings) parked");

        genuine.forEach(notice -> flood(provider, i -> withQuery(notice, "pad=" + i)));

        assertThat(rows("(select distinct notice_id from wasl.parked_findings) parked") - before)
                .isEqualTo(5 * genuine.size());
        assertThat(shop.status(shop.create(provider, "gateway_reference", checkout.gatewayReference())))
                .isEqualTo("paid");
    }

    @Test
    void unreadableCopiesAreBounded() {
        Notice unreadable = shop.signedByStripe("not JSON");

        flood("stripe", i -> withQuery(unreadable, "pad=" + i));

        assertThat(rows("notices where problem is not null")).isEqualTo(5);
    }

    @Test
    void aWhollySignedProofNeedsNoCount() {
        int before = rows("signed_texts");

        shop.paid("stripe");

        assertThat(rows("signed_texts")).isEqualTo(before);
    }

    @Test
    void replayedHintsShareALaterInquiryWhichFindsALaterRefund() {
        for (String provider : List.of("paymob", "kashier")) {
            String payment = shop.paid(provider);
            FakeGateway<?> gateway = shop.gateway(provider);
            gateway.till().refund(shop.sale(payment).number(), 1_000, null);
            Notice hint = gateway.takeNotices().get(0);
            int before = inquiries(gateway);
            rig.postAll(gateway, List.of(hint));
            int ofOneHint = inquiries(gateway) - before;

            flood(provider, i -> hint);
            assertThat(inquiries(gateway) - before).isLessThanOrEqualTo(3 * ofOneHint);
            flood(provider, i -> withQuery(hint, "pad=" + i));
            rig.pass(Duration.ofMinutes(30));

            gateway.till().refund(shop.sale(payment).number(), 1_000, null);
            gateway.takeNotices();
            rig.postAll(gateway, List.of(withQuery(hint, "later")));
            assertThat(shop.payment(payment).get("amount_refunded").asLong()).isEqualTo(1_000);
            rig.pass(Duration.ofMinutes(5));
            assertThat(shop.payment(payment).get("amount_refunded").asLong()).isEqualTo(2_000);
        }
    }

    @Test
    void movingTextBetweenSignedFieldsMakesFewInquiries() {
        String payment = shop.create("paymob");
        Notice genuine = shop.attempt(payment, SUCCEEDED).get(0);
        JsonNode sale = Reply.parse(genuine.body()).get("obj");
        String ids = sale.get("id").asText() + sale.get("integration_id").asText();
        shop.gateway("paymob").intercept(FakeGateway.LOSING_ANSWERS);

        flood(
                "paymob",
                i -> edit(genuine, body -> {
                    int cut = 1 + i % (ids.length() - 1);
                    body.put("type", "OTHER")
                            .withObject("/obj")
                            .put("id", ids.substring(0, cut))
                            .put("integration_id", ids.substring(cut));
                }));

        // Three prompt ones, and later ones for two ids and for the payment as a whole.
        assertThat(rows("jobs where kind = 'Inquire' and task::text like '%" + payment + "%'"))
                .isEqualTo(6);
    }

    /** Each host logs in once, whenever it first needs to, so logins are not counted. */
    private static int inquiries(FakeGateway<?> gateway) {
        return (int) gateway.requests().stream()
                .filter(request -> !request.url().getPath().endsWith("/auth/tokens"))
                .count();
    }

    private void flood(String provider, IntFunction<Notice> copy) {
        for (int i = 0; i < COPIES; i++) {
            assertThat(post(provider, i, copy.apply(i))).isEqualTo(200);
            rig.settle();
        }
    }

    private int post(String provider, int number, Notice notice) {
        return rig.post(number % 2 == 0 ? rig.host() : second, provider, notice).status();
    }

    private List<byte[]> bodies(String payment) {
        return shop.list("/v1/payments/" + payment + "/notices").stream()
                .map(notice ->
                        Base64.getDecoder().decode(notice.get("body_base64").asText()))
                .toList();
    }

    private int rows(String from) {
        String table = from.startsWith("(") ? from : "wasl." + from;
        return rig.core()
                .database()
                .read(sql -> sql.fetchSingle("select count(*) from " + table).get(0, Integer.class));
    }

    private static Notice withQuery(Notice notice, String more) {
        String query = notice.query().isEmpty() ? more : notice.query() + "&" + more;
        return new Notice(notice.headers(), query, notice.body(), notice.receivedAt());
    }

    private static Notice edit(Notice notice, Consumer<ObjectNode> change) {
        ObjectNode body = (ObjectNode) Reply.parse(notice.body());
        change.accept(body);
        return new Notice(notice.headers(), notice.query(), body.toString().getBytes(UTF_8), notice.receivedAt());
    }
}
