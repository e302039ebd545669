package dev.wasl.paytabs;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.TestAccount;
import java.net.URI;
import java.time.Instant;
import java.util.Map;

final class Fixtures {
    static final Secret KEY = new Secret("S2J9-SERVER-KEY");
    static final Map<String, Object> SECTION =
            Map.of("region", "kuwait", "profile_id", 20002, "server_key", KEY.reveal());
    static final TestAccount<PayTabsSettings> ACCOUNT = new TestAccount<>(new PayTabs(), SECTION);
    static final Money PRICE = Money.of(12_505, "KWD");
    static final CheckoutKey CHECKOUT = new CheckoutKey("A-7", false, "TST1");
    static final String TOKEN = "2C4652BC67A3EF30C6B390F4668B7EB8";

    private Fixtures() {}

    /** A transaction of 12.505 KWD in cart A-7. The changes are names and values in turn. */
    static Map<String, Object> transaction(String id, String type, String status, Object... changes) {
        Map<String, Object> json = Json.object(
                "tran_ref",
                id,
                "profile_id",
                20002,
                "tran_type",
                type,
                "cart_id",
                "A-7",
                "cart_currency",
                "KWD",
                "cart_amount",
                "12.505",
                "tran_currency",
                "KWD",
                "tran_total",
                "12.505",
                "payment_result",
                Map.of("response_status", status),
                "token",
                TOKEN);
        json.putAll(Json.object(changes));
        return json;
    }

    static Notice signed(Object json) {
        byte[] body = json instanceof byte[] bytes ? bytes : Json.write(json);
        return new Notice(Map.of("Signature", Signature.hmacOf("HmacSHA256", KEY, body)), "", body, Instant.EPOCH);
    }

    static Account<PayTabsSettings> account(ScriptedGateway gateway) {
        return gateway.account(ACCOUNT.settings(), Instant.EPOCH);
    }

    static Checkouts.Purchase purchase(Money amount) {
        return new Checkouts.Purchase(
                "A-7", amount, new Checkouts.Customer("Test Payer", null, null), "شاي", "card", "ar");
    }

    static Outcome<Checkouts.Checkout> open(Account<PayTabsSettings> account, Money amount) {
        URI wasl = URI.create(TestAccount.BASE_URL + "/wasl");
        return new PayTabsCheckouts()
                .open(
                        account,
                        new Checkouts.Request("A-7", purchase(amount), Instant.EPOCH.plusSeconds(601), wasl, wasl));
    }

    static Outcome<Refunds.Receipt> refund(ScriptedGateway gateway) {
        return new PayTabsRefunds().refund(account(gateway), new Refunds.Request("re_1", "TST1", PRICE, CHECKOUT));
    }
}
