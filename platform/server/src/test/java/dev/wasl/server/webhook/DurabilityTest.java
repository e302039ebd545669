package dev.wasl.server.webhook;

import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.database.Database;
import dev.wasl.core.store.Verifier;
import dev.wasl.loopback.DatabaseLink;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.notice.Notice;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** 200 means committed, 503 means nothing was, and history can be neither changed nor quietly contradicted. */
@Tag("slow")
class DurabilityTest extends RigTest {
    private static final List<String> WRITTEN = List.of(
            "notices",
            "notice_bodies",
            "payment_notices",
            "orders",
            "payments",
            "charges",
            "wallets",
            "events",
            "entries",
            "unnumbered_events",
            "jobs");

    @EachProvider
    void aFailureAtAnyStepLeavesNothingHalfDoneAndTheRetryWorks(String provider) {
        String wallet = "whole-" + provider;
        String payment = shop.create(provider, "wallet", wallet);
        Notice notice = shop.attempt(payment, SUCCEEDED).get(0);
        boolean proves = !provider.equals("kashier");
        String before = contents();

        for (String table : proves ? WRITTEN : List.of("notices", "notice_bodies", "payment_notices", "jobs")) {
            sql("create trigger broken before insert on wasl." + table
                    + " for each statement execute function wasl.refuse_change()");
            Reply reply = rig.post(rig.host(), provider, notice);
            sql("drop trigger broken on wasl." + table);

            assertThat(reply.problem()).as(table).isEqualTo("503 overloaded");
            assertThat(contents()).as(table).isEqualTo(before);
        }
        rig.postAll(shop.gateway(provider), List.of(notice));

        assertThat(shop.balance(wallet)).isEqualTo(15_000);
        assertThat(shop.deliveries("payment.paid", payment)).hasSize(1);
    }

    @Test
    void oneBadInputFailsAloneInItsBatch() {
        List<String> payments = IntStream.range(0, 30)
                .mapToObj(i -> shop.create("stripe", "amount", 1_000 + i))
                .toList();
        List<Notice> notices = payments.stream()
                .map(payment -> shop.attempt(payment, SUCCEEDED).get(0))
                .toList();
        sql("alter table wasl.entries add constraint unlucky check (amount <> 1013)");

        List<Integer> statuses = AtOnce.run(
                30, i -> rig.post(rig.host(), "stripe", notices.get(i)).status());
        sql("alter table wasl.entries drop constraint unlucky");

        assertThat(statuses.get(13)).isEqualTo(503);
        assertThat(statuses).filteredOn(status -> status == 200).hasSize(29);
        assertThat(payments).map(shop::status).containsOnlyOnce("pending");
    }

    @Test
    void withTheDatabaseDownTheAnswerIs503AndTheRetryWorks() throws IOException {
        try (DatabaseLink link = new DatabaseLink(TestDatabase.fresh());
                Rig own = new Rig(link.address(), Map.of())) {
            Shop merchant = own.addShop();
            List<String> providers = Rig.providerIds();
            List<String> payments = providers.stream().map(merchant::create).toList();
            List<Notice> notices = payments.stream()
                    .map(payment -> merchant.attempt(payment, SUCCEEDED).get(0))
                    .toList();
            Function<Integer, Integer> post =
                    i -> own.post(own.host(), providers.get(i), notices.get(i)).status();

            link.cut();
            assertThat(AtOnce.run(providers.size(), post::apply)).containsOnly(503);
            assertThat(merchant.get("/healthz").status()).isEqualTo(200);
            assertThat(merchant.get("/readyz").status()).isEqualTo(503);
            link.restore();

            for (int i = 0; i < providers.size(); i++) {
                int which = i;
                assertThat(Stream.generate(() -> post.apply(which)).limit(20).anyMatch(status -> status == 200))
                        .isTrue();
            }
            own.pass(Duration.ofSeconds(20));
            assertThat(payments).map(merchant::status).containsOnly("paid");
            own.assertVerifies();
        }
    }

    @Test
    void aRefundsAnswerOutlastsADatabaseOutage() throws IOException {
        try (DatabaseLink link = new DatabaseLink(TestDatabase.fresh());
                Rig own = new Rig(link.address(), Map.of())) {
            Shop merchant = own.addShop();
            String payment = merchant.paid("fawry");
            CompletableFuture<Boolean> accepted = new CompletableFuture<>();
            CompletableFuture<Boolean> cut = new CompletableFuture<>();
            merchant.gateway("fawry").intercept((request, gateway) -> {
                if (request.method().equals("POST") && accepted.join()) {
                    assertThatCode(link::cut).doesNotThrowAnyException();
                    cut.complete(true);
                }
                return gateway.send(request);
            });
            merchant.refund(payment, 100L).expect(202);
            accepted.complete(true);
            cut.join();

            // By the time that these have waited in vain for a connection, so has the answer's first commit.
            for (int i = 0; i < 2; i++) {
                assertThat(merchant.post("/v1/payments", Shop.request("wallet", "wallet", "w"))
                                .status())
                        .isEqualTo(503);
            }
            link.restore();
            own.settle();

            assertThat(merchant.payment(payment).at("/refunds/0/status").asText())
                    .isEqualTo("succeeded");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"events", "entries", "notices"})
    void theDatabaseRefusesToChangeHistory(String table) {
        for (String change : List.of("update wasl.%s set merchant = 'x'", "delete from wasl.%s", "truncate wasl.%s")) {
            assertThatThrownBy(() -> rig.core().database().write(sql -> sql.execute(change.replace("%s", table))))
                    .hasMessageContaining("append-only");
        }
    }

    @Test
    void verifyFindsEachKindOfDoctoredRow() {
        try (Rig own = new Rig()) {
            Shop merchant = own.addShop();
            merchant.refund(merchant.paid("stripe", "wallet", "w"), 100L).expect(202);
            merchant.hearAll();
            Database database = own.core().database();
            Consumer<String> asAdministrator = change -> TestDatabase.query(
                    own.database(), "set session_replication_role = replica; set search_path = wasl; " + change);
            Map<String, String> doctored = Map.of(
                    "update payments set status = 'pending'", "payments",
                    "update orders set amount = 1", "orders",
                    "delete from charges", "charges",
                    "update refunds set amount = 1", "refunds",
                    "update entries set amount = amount + 1 where kind = 'charge'", "entries",
                    "update entries set wallet_balances = '{\"EGP\":1}' where wallet_position = 2", "entries",
                    "insert into payments select merchant, 'pay_x', order_id, account_id, status, amount, currency, code, created_at from payments",
                            "payments",
                    "delete from events where type = 'payment.paid'", "events",
                    "delete from events where type = 'payment.refunded'", "events",
                    "update notice_bodies set body = 'x'", "notice_bodies");

            doctored.forEach((change, table) -> {
                asAdministrator.accept("create table saved as table " + table + "; " + change);
                assertThat(Verifier.verify(database).agrees()).as(change).isFalse();
                asAdministrator.accept(
                        "delete from " + table + "; insert into " + table + " table saved; drop table saved");
                assertThat(Verifier.verify(database).problems()).isEmpty();
            });
        }
    }

    private String contents() {
        return WRITTEN.stream()
                .filter(table -> !table.equals("unnumbered_events"))
                .map(table ->
                        sql("select count(*) || md5(coalesce(string_agg(t::text, '' order by t::text), '')) from wasl."
                                + table + " t"))
                .collect(Collectors.joining(" "));
    }

    private String sql(String statement) {
        return TestDatabase.query(rig.database(), statement);
    }
}
