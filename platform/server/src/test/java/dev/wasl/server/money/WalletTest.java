package dev.wasl.server.money;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.host.Host;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Wallets, and the chargebacks that reach into them. */
class WalletTest extends RigTest {
    @Test
    void twoHostsNeverOverdrawAWallet() {
        List<Host> hosts = List.of(rig.host(), rig.addHost());
        shop.paid("stripe", "wallet", "busy");

        List<String> answers = AtOnce.run(
                60,
                i -> shop.send(Http.Request.of("POST", hosts.get(i % 2).localUrl() + "/v1/payments")
                                .json(Shop.request("wallet", "wallet", "busy", "amount", 1_000)))
                        .problem());

        assertThat(answers)
                .containsOnly("202 ", "409 insufficient_funds")
                .filteredOn("202 "::equals)
                .hasSize(15);
        assertThat(shop.balance("busy")).isZero();
    }

    @Test
    void oppositeTransfersOnTwoHostsNeitherOverdrawNorDeadlock() {
        List<Host> hosts = List.of(rig.host(), rig.addHost());
        List<String> wallets = List.of("east", "west");
        wallets.forEach(wallet -> adjust(wallet, 3_000, "opening balance").expect(201));

        List<String> answers = AtOnce.run(
                80,
                i -> shop.send(Http.Request.of("POST", hosts.get(i / 2 % 2).localUrl() + "/v1/transfers")
                                .header("Idempotency-Key", "crossing " + i)
                                .json(Map.of(
                                        "from",
                                        wallets.get(i % 2),
                                        "to",
                                        wallets.get(1 - i % 2),
                                        "amount",
                                        2_000,
                                        "currency",
                                        "EGP")))
                        .problem());

        assertThat(answers).contains("201 ").isSubsetOf("201 ", "409 insufficient_funds");
        assertThat(shop.balance("east") + shop.balance("west")).isEqualTo(6_000);
        assertThat(shop.list("/v1/wallets/east/entries?limit=200"))
                .hasSize(1 + Collections.frequency(answers, "201 "))
                .allMatch(line -> line.get("balance").asLong() >= 0);
    }

    @Test
    void aTransferIsMadeOnceAndAStatementSaysWhyEachEntryWasBooked() {
        shop.paid("stripe", "wallet", "club/1", "order", "dues");
        rig.pass(Duration.ofSeconds(1));
        Instant later = rig.clock().instant();
        Map<String, Object> gift =
                Map.of("from", "club/1", "to", "club/2", "amount", 4_000, "currency", "egp", "reason", "=gift");

        List<JsonNode> copies = AtOnce.run(
                4,
                any -> shop.post("/v1/transfers", gift, "Idempotency-Key", "gift")
                        .expect(201));
        adjust("club%2F1", -1_000, "صرف نقدي").expect(201);

        assertThat(copies).containsOnly(copies.get(0));
        assertThat(shop.list("/v1/wallets/club%2F1/entries"))
                .map(line -> Stream.of("kind", "amount", "balance", "order", "counterparty", "reason", "actor")
                        .map(field -> line.get(field).asText())
                        .collect(Collectors.joining(" ")))
                .containsExactly(
                        "charge 15000 15000 dues null null null",
                        "transfer -4000 11000 null club/2 =gift api",
                        "adjustment -1000 10000 null null صرف نقدي api");
        assertThat(shop.list("/v1/wallets/club%2F1/entries?to=" + later)).hasSize(1);
        assertThat(shop.get("/v1/wallets/club%2F1/entries?format=csv&from=" + later)
                        .response()
                        .text()
                        .lines())
                .map(line -> line.replaceFirst(",[^,]*", ""))
                .containsExactly(
                        "id,kind,currency,amount,balance,order,payment,counterparty,reason,actor",
                        "2,transfer,EGP,-40.00,110.00,,,club/2,'=gift,api",
                        "3,adjustment,EGP,-10.00,100.00,,,,صرف نقدي,api");
        assertThat(shop.list("/v1/wallets?prefix=CLUB/"))
                .map(JsonNode::toString)
                .containsExactly(
                        "{\"wallet\":\"club/1\",\"balances\":{\"EGP\":10000}}",
                        "{\"wallet\":\"club/2\",\"balances\":{\"EGP\":4000}}");
    }

    @Test
    void aChangeThatCannotWorkIsRefusedAndOpensNoWallet() {
        Map<String, Object> transfer = Map.of("from", "none1", "to", "none2", "amount", 1, "currency", "EGP");

        assertThat(shop.post("/v1/transfers", transfer).problem()).isEqualTo("400 idempotency_key_required");
        assertThat(shop.post("/v1/transfers", transfer, "Idempotency-Key", "empty")
                        .problem())
                .isEqualTo("409 insufficient_funds");
        assertThat(adjust("none1", -1, "cash").problem()).isEqualTo("409 insufficient_funds");
        assertThat(Stream.of(
                        shop.post(
                                "/v1/transfers",
                                Map.of("from", "none1", "to", "none1", "amount", 1, "currency", "EGP"),
                                "Idempotency-Key",
                                "self"),
                        adjust("none1", 0, "nothing"),
                        adjust("none1", Long.MIN_VALUE, "too much"),
                        adjust("none1", 1, " ")))
                .map(reply -> reply.expect(422).get("field").asText())
                .containsExactly("to", "amount", "amount", "reason");
        assertThat(shop.list("/v1/wallets?prefix=none")).isEmpty();
    }

    private Reply adjust(String wallet, long amount, String reason) {
        return shop.post(
                "/v1/wallets/" + wallet + "/adjustments",
                Map.of("amount", amount, "currency", "EGP", "reason", reason),
                "Idempotency-Key",
                "adjust " + amount);
    }

    @Test
    void anOrderPaidFromAWalletIsRefundedToIt() {
        shop.paid("stripe", "wallet", "u7");
        shop.paid("stripe", "wallet", "u7", "currency", "USD", "amount", 500);
        String card = shop.create("paymob", "order", "tea", "amount", 4_000);

        JsonNode paid = shop.post(
                        "/v1/payments", Shop.request("wallet", "wallet", "u7", "order", "tea", "amount", 4_000))
                .expect(202);
        JsonNode refund = shop.refund(paid.get("id").asText(), 1_500L).expect(202);

        assertThat(paid.get("status").asText()).isEqualTo("paid");
        assertThat(refund.get("status").asText()).isEqualTo("succeeded");
        assertThat(shop.status(card)).isEqualTo("cancelled");
        assertThat(shop.get("/v1/wallets/u7").json())
                .hasToString("{\"wallet\":\"u7\",\"balances\":{\"EGP\":12500,\"USD\":500}}");
        assertThat(shop.list("/v1/wallets/u7/entries?after=1"))
                .map(entry -> entry.get("amount") + " " + entry.get("balance"))
                .containsExactly("500 500", "-4000 11000", "1500 12500");
    }

    @Test
    void anUnknownWalletIsEmptyAndARefusedSpendChangesNothing() {
        String card = shop.create("paymob", "order", "kept");
        shop.paid("stripe", "wallet", "dollars", "currency", "USD");

        assertThat(shop.post("/v1/payments", Shop.request("wallet", "wallet", "dollars", "order", "kept", "amount", 1))
                        .problem())
                .isEqualTo("409 insufficient_funds");
        assertThat(shop.status(card)).isEqualTo("pending");
        assertThat(rig.addShop().get("/v1/wallets/dollars").json().get("balances"))
                .isEmpty();
    }

    @Test
    void aStripeDisputeTakesTheTopUpBackUntilItIsWon() {
        String payment = shop.paid("stripe", "wallet", "disputed");
        Till till = shop.gateway("stripe").till();

        Transaction dispute = till.dispute(shop.sale(payment).number(), 15_000).orElseThrow();
        shop.hearAll();
        assertThat(shop.balance("disputed")).isZero();
        assertThat(shop.refund(payment, null).problem()).isEqualTo("422 refund_too_large");

        till.settle(dispute, Transaction.Status.FAILED);
        shop.hearAll();

        assertThat(shop.balance("disputed")).isEqualTo(15_000);
        assertThat(shop.eventTypes(payment))
                .endsWith("dispute.opened", "case.opened", "dispute.closed", "case.resolved");
    }

    @Test
    void aChargebackIsEnteredByHandOnceAndOnlyMovesForward() {
        String payment = shop.paid("paymob", "wallet", "by-hand");
        Function<Map<String, Object>, Reply> enter = body -> shop.post("/v1/payments/" + payment + "/disputes", body);

        for (String status : List.of("open", "open", "lost", "open")) {
            enter.apply(Map.of("reference", "CB-1", "amount", 6_000, "status", status))
                    .expect(200);
        }

        assertThat(shop.balance("by-hand")).isEqualTo(9_000);
        assertThat(shop.payment(payment).at("/disputes/0/status").asText()).isEqualTo("lost");
        assertThat(shop.eventTypes(payment))
                .containsExactly("payment.created", "payment.paid", "dispute.opened", "case.opened", "dispute.closed");
        assertThat(enter.apply(Map.of("reference", "CB-2", "amount", 9_001, "status", "open"))
                        .problem())
                .isEqualTo("422 invalid_field");
    }
}
