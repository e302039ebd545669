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
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
        assertThat(shop.eventTypes(payment)).endsWith("dispute.opened", "dispute.closed");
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
                .containsExactly("payment.created", "payment.paid", "dispute.opened", "dispute.closed");
        assertThat(enter.apply(Map.of("reference", "CB-2", "amount", 9_001, "status", "open"))
                        .problem())
                .isEqualTo("422 invalid_field");
    }
}
