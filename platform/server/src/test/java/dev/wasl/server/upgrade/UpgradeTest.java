package dev.wasl.server.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wasl.core.store.BodyCompression;
import dev.wasl.core.store.EventFormat;
import dev.wasl.loopback.LoopbackServer;
import dev.wasl.server.cli.Run;
import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.LogTap;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jooq.JSON;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first release's data under today's code.  */
@Tag("slow")
class UpgradeTest {
    private static final List<String> PROVIDERS = List.of("fawry", "kashier", "paymob", "stripe");

    private final Queue<String> alerts = new ConcurrentLinkedQueue<>();
    private final LoopbackServer chat =
            new LoopbackServer(request -> Http.Response.json(200, alerts.add(new String(request.body(), UTF_8))));
    private final Rig rig = new Rig(TestDatabase.fresh(), Map.of("public_url", "https://pay.example.com"));
    private final Shop shop = rig.addShop("reconcile", "daily", "alerts", Map.of("webhook", chat.url()));
    private final DatabaseAddress database = TestDatabase.fresh();
    private final Map<String, Till> tills = new HashMap<>();
    private Release release;

    @BeforeEach
    void goBackToTheRelease() throws NoSuchAlgorithmException {
        rig.stop(rig.host());
        rig.reconfigure(config -> config.put("database", Rig.section(database)));
        String endpoint = new ObjectMapper()
                .valueToTree(rig.sectionOf(shop))
                .at("/endpoints/0/url")
                .asText();
        release = new Release(sha256(endpoint.getBytes(UTF_8)).substring(0, 12));
        Rig.providers().stream()
                .filter(provider -> PROVIDERS.contains(provider.id()))
                .forEach(provider ->
                        tills.put(provider.id(), release.replay(provider, shop.gateway(provider.id()), rig.clock())));
        rig.clock().set(Release.BEFORE_THE_QUEUED_JOBS);
    }

    @AfterEach
    void stop() {
        rig.close();
        chat.close();
    }

    @Test
    void anUpgradeChangesNoAnswerAndFinishesTheQueuedWork() throws Exception {
        assertThat(sha256(Release.resource("/db/migration/V1__schema.sql")))
                .as("a released migration is never edited")
                .isEqualTo("6d794e00ac1c0bec831a70582a72c2b270d85cdc98a683f3428a2c8588aa35b2");
        release.install(database);
        assertEveryKindIsThere();
        assertFormsAreWrittenAlike();
        String jobs = query("select string_agg(quote_literal(id), ',') from wasl.jobs");

        try (LogTap log = new LogTap()) {
            rig.addHost();
            assertThat(query("select string_agg(id, ',' order by id) from wasl.notice_bodies where loose"))
                    .isNotNull()
                    .isEqualTo(
                            query(
                                    "select string_agg(body_id, ',' order by body_id) from wasl.notices where id not in (select notice_id from wasl.payment_notices) and body_id in (select id from wasl.notice_bodies)"));
            new BodyCompression(rig.core().database(), rig.clock(), Duration.ofDays(-365)).run();
            assertThat(query("select count(*) from wasl.notice_bodies where body is not null and not loose"))
                    .isEqualTo("0");
            assertAnswersAreKept(release.answers());
            assertThat(shop.list("/v1/events"))
                    .map(event -> event.get("merchant").asText())
                    .containsOnly(shop.id());
            assertVerifies();

            rig.pass(Duration.ofMinutes(6));
            assertQueuedJobsTookEffect();
            assertParkedFindingsApply();
            String unknown =
                    shop.list("/v1/cases?kind=unknown_outcome").get(0).get("id").asText();
            shop.post("/v1/cases/" + unknown + "/resolve", Map.of("action", "failed"))
                    .expect(200);
            rig.pass(Duration.ofDays(5));

            assertThat(log.text()).doesNotContain("com.fasterxml.jackson");
        }
        assertThat(shop.list("/v1/reconciled-days?provider=paymob&from=2026-03-10&to=2026-03-10")
                        .get(0)
                        .get("open_cases"))
                .hasSizeGreaterThanOrEqualTo(10);
        assertThat(shop.list("/v1/reconciliations?provider=stripe&date=2026-03-10"))
                .isNotEmpty();
        assertThat(query("select string_agg(kind, ' ') from wasl.jobs where id in (" + jobs + ")"))
                .isNull();
        assertThat(shop.list("/v1/cases?kind=job_failed")).isEmpty();
        assertOrdersAreReadAndCancelled();
        assertThat(query("select count(*) from wasl.restores")).isEqualTo("0");
        assertVerifies();
    }

    @Test
    void itsBackupIsRestoredAndItsQueuedRefundsAreNeverSent(@TempDir Path folder) throws Exception {
        Run restore = Run.run(
                "restore",
                "--config",
                rig.configFile().toString(),
                release.writeBackup(folder.resolve("backup.zip")).toString());
        assertThat(restore.exit()).as(restore.err()).isZero();
        rig.addHost();

        // The restore changes refunds and opens a case, so only what can never change is compared.
        assertAnswersAreKept(release.answers().stream()
                .filter(recorded -> recorded.has("key")
                        || recorded.get("path").asText().startsWith("/v1/wallets")
                        || recorded.at("/answer/next").isTextual())
                .toList());
        rig.pass(Duration.ofMinutes(6));
        for (String provider : PROVIDERS) {
            assertThat(payment("queued-refund-" + provider)
                            .at("/refunds/0/status")
                            .asText())
                    .isEqualTo("unknown");
            assertThat(sale("queued-refund-" + provider).refunded().minor()).isZero();
        }
        assertThat(query("select count(*) from wasl.restores")).isEqualTo("1");
        assertVerifies();
    }

    private void assertOrdersAreReadAndCancelled() {
        assertThat(shop.list("/v1/orders?limit=200"))
                .map(order -> order.get("status").asText())
                .containsOnly("open", "paid");
        String order = shop.list("/v1/orders?status=open").get(0).get("order").asText();
        assertThat(shop.post("/v1/orders/" + order + "/cancel", Map.of())
                        .expect(200)
                        .get("payments"))
                .map(payment -> payment.get("status").asText())
                .containsOnly("cancelled");
    }

    private void assertEveryKindIsThere() {
        assertThat(distinct("type", "events")).isEqualTo(words("""
                attempt.seen case.opened case.resolved charge.partly_refunded charge.refund_total charge.updated
                checkout.opened checkout.refused checkout.renewed details.erased dispute.closed dispute.opened
                dispute.updated fees.booked payment.cancelled payment.created payment.expired payment.failed
                payment.mismatch payment.paid payment.refunded payment.surplus refund.failed refund.started
                refund.succeeded refund.updated"""));
        assertThat(distinct("kind", "cases")).isEqualTo(words("""
                bad_signatures conflicting_notice delivery_failed inquiry_failed mismatch negative_wallet over_refunded
                reconciliation refund_failed surplus unexplained_refund unknown_outcome unmatched_notice
                unreadable_notice"""));
        assertThat(distinct("kind", "jobs")).isEqualTo(words("""
                Alert CancelCheckout CheckSurplus CloseDay Deliver EraseBodies Inquire OpenCheckout Reconcile Redeliver
                ReportOrphans ReportParked Reread SettleRefund Sweep"""));
        assertThat(distinct("fact ->> 'type'", "parked_findings, json_array_elements(finding -> 'facts') fact"))
                .isEqualTo(words("Charged Closed Declined Disputed Hint Pending Refunded RefundedSome RefundedTotal"));
    }

    /** So that a host of that release can run beside this one. */
    private void assertFormsAreWrittenAlike() {
        String events = query("select string_agg(type || ' ' || data, chr(10)) from wasl.events");
        assertThat(events.lines().map(line -> line.split(" ", 2)))
                .allSatisfy(event -> assertThat(new ObjectMapper()
                                .readTree(EventFormat.write(EventFormat.read(event[0], 1, JSON.json(event[1])))
                                        .data()))
                        .isEqualTo(new ObjectMapper().readTree(event[1])));
    }

    private void assertAnswersAreKept(List<JsonNode> answers) {
        List<String> changes = new ArrayList<>();
        for (JsonNode recorded : answers) {
            String path = recorded.get("path").asText();
            Reply reply = recorded.has("key")
                    ? shop.post(
                            path,
                            new ObjectMapper().convertValue(recorded.get("body"), Map.class),
                            "Idempotency-Key",
                            recorded.get("key").asText())
                    : shop.get(path);
            compare(path + " ", recorded.get("answer"), reply.json(), changes);
        }
        assertThat(answers).isNotEmpty();
        assertThat(changes).isEmpty();
    }

    /** An object may have gained fields. Anything else is a change. */
    private static void compare(String where, JsonNode recorded, JsonNode now, List<String> changes) {
        if (recorded.isObject() && now.isObject()) {
            recorded.forEachEntry((name, value) -> compare(where + "/" + name, value, now.path(name), changes));
        } else if (recorded.isArray() && now.isArray() && recorded.size() == now.size()) {
            for (int i = 0; i < recorded.size(); i++) {
                compare(where + "/" + i, recorded.get(i), now.get(i), changes);
            }
        } else if (!recorded.equals(now)) {
            changes.add("%s was %.200s and is %.200s".formatted(where, recorded, now));
        }
    }

    private void assertQueuedJobsTookEffect() {
        for (String provider : PROVIDERS) {
            assertThat(payment("queued-refund-" + provider)
                            .get("amount_refunded")
                            .asLong())
                    .as(provider)
                    .isEqualTo(4_000);
            assertThat(sale("queued-refund-" + provider).refunded().minor())
                    .as(provider)
                    .isEqualTo(4_000);
        }
        assertThat(payment("queued-inquiry").get("amount_refunded").asLong()).isEqualTo(700);
        assertThat(payment("queued-sweep").get("status").asText()).isEqualTo("paid");
        assertThat(payment("queued-checkout").at("/action/type").asText()).isEqualTo("redirect");
        assertThat(sale("queued-cancellation").status()).isNotEqualTo(Sale.Status.OPEN);
        assertThat(sale("queued-surplus").refunded().minor()).isEqualTo(15_000);
        assertThat(shop.openCases(id("queued-orphan")))
                .singleElement()
                .asString()
                .contains("unmatched_notice");
        assertThat(shop.list("/v1/payments/" + id("erased") + "/notices"))
                .isNotEmpty()
                .allMatch(notice -> notice.get("body_base64").isNull());
        assertThat(shop.list("/v1/cases?kind=unmatched_notice").toString()).contains("fawry");
        assertThat(shop.list("/v1/cases?kind=unreadable_notice&status=open")).hasSize(1);
        assertThat(shop.deliveries("payment.paid", id("queued-delivery"))).hasSize(1);
        assertThat(shop.deliveries("payment.paid", id("undelivered"))).hasSize(1);
        assertThat(shop.list("/v1/reconciliations?provider=kashier")
                        .get(0)
                        .get("matched")
                        .asInt())
                .isPositive();
        assertThat(alerts.toString()).contains("123.45 EGP");
    }

    private void assertParkedFindingsApply() {
        JsonNode parked = shop.payment(track("stripe", "pi_parked"));
        assertThat(Stream.of("/status", "/amount_refunded", "/disputes/0/amount")
                        .map(field -> parked.at(field).asText()))
                .containsExactly("paid", "4000", "2000");
        assertThat(shop.payment(track("stripe", "pi_closed"))
                        .get("failure_reason")
                        .asText())
                .isEqualTo("expired");
        assertThat(shop.openCases(track("fawry", "W01KKBD5H2R0002YCAM9JR5KFTN")))
                .singleElement()
                .asString()
                .contains("unexplained_refund");
        assertThat(shop.payment(track("fawry", "W01KKBD5H2R0000XV1PZ3WQ9WP1"))
                        .get("failure_reason")
                        .asText())
                .isEqualTo("returned");
    }

    private void assertVerifies() {
        Run verify = Run.run("verify", "--config", rig.configFile().toString());
        assertThat(verify.exit()).as(verify.out() + verify.err()).isZero();
    }

    private String track(String provider, String reference) {
        return shop.create(provider, "gateway_reference", reference);
    }

    private JsonNode payment(String order) {
        return shop.list("/v1/payments?order=" + order).get(0);
    }

    private String id(String order) {
        return payment(order).get("id").asText();
    }

    private Sale sale(String order) {
        Till till = tills.get(payment(order).get("provider").asText());
        return distinct("reference", "payment_references where payment_id = '" + id(order) + "'").stream()
                .flatMap(reference -> till.find(reference).stream())
                .findFirst()
                .orElseThrow();
    }

    private List<String> distinct(String value, String source) {
        return words(query("select string_agg(distinct %s, ' ') from wasl.%s".formatted(value, source)));
    }

    private String query(String sql) {
        return TestDatabase.query(database, sql);
    }

    private static List<String> words(String text) {
        return Stream.of(text.split("\\s+")).sorted().toList();
    }

    private static String sha256(byte[] bytes) throws NoSuchAlgorithmException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    }
}
