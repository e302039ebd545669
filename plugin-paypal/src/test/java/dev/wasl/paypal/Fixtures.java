package dev.wasl.paypal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Http;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.TestAccount;
import java.time.Instant;
import java.util.Map;

/** Answers written by hand, in JSON with single quotes. */
final class Fixtures {
    static final Instant NOW = Instant.parse("2027-01-10T12:00:00Z");
    static final String REFERENCE = "W01JK7TESTKT000000000000001";
    static final Money PRICE = Money.of(2600, "USD");
    static final CheckoutKey CHECKOUT = new CheckoutKey(REFERENCE, false, "ORDER1");
    static final Map<String, Object> SETTINGS =
            Map.of("client_id", "AsampleId", "client_secret", "EsampleSecret", "webhook_id", "1SAMPLE");
    static final String NOT_FOUND = "{'name':'RESOURCE_NOT_FOUND','details':[{'issue':'INVALID_RESOURCE_ID'}]}";

    final ScriptedGateway gateway = new ScriptedGateway();
    final Account<PayPalSettings> account = gateway.account(settings(), NOW);

    /** The first answer gives a token. */
    Fixtures() {
        then(200, "{'access_token':'A21token','expires_in':30000}");
    }

    Fixtures then(int status, String body) {
        gateway.then(status, json(body));
        return this;
    }

    Http.Request lastRequest() {
        return gateway.requests().get(gateway.requests().size() - 1);
    }

    static PayPalSettings settings() {
        return new TestAccount<>(new PayPal(), SETTINGS).settings();
    }

    static byte[] json(String text) {
        return text.replace('\'', '"').getBytes(UTF_8);
    }

    static String order(String status, String captures, String... refunds) {
        return """
                {'id':'ORDER1','status':'%s','payment_source':{'paypal':{'attributes':{'vault':{'id':'vault-token'}}}},
                 'purchase_units':[{'custom_id':'%s','amount':%s,'payments':{'captures':[%s],'refunds':[%s]}}]}""".formatted(status, REFERENCE, usd("26.00"), captures, String.join(",", refunds));
    }

    static String capture(String status) {
        return "{'id':'CAP1','status':'%s','amount':%s,'links':[%s]}"
                .formatted(status, usd("26.00"), up("checkout/orders/ORDER1"));
    }

    static String refund(String id, String value, String customId, String at) {
        return "{'id':'%s','status':'COMPLETED','amount':%s,'custom_id':'%s','create_time':'%s','links':[%s]}"
                .formatted(id, usd(value), customId, at, up("payments/captures/CAP1"));
    }

    /** It was opened on 5 January and last changed on the 8th. */
    static String dispute(String stage, String status, String outcome) {
        return """
                {'dispute_id':'PP-D-1','dispute_life_cycle_stage':'%s','status':'%s','dispute_amount':%s,
                 'dispute_outcome':{'outcome_code':'%s'},'disputed_transactions':[{'seller_transaction_id':'CAP1'}],
                 'create_time':'2027-01-05T00:00:00.000Z','update_time':'2027-01-08T00:00:00.000Z'}""".formatted(stage, status, usd("10.00"), outcome);
    }

    static String issue(String name) {
        return "{'name':'UNPROCESSABLE_ENTITY','details':[{'issue':'" + name + "'}]}";
    }

    private static String usd(String value) {
        return "{'currency_code':'USD','value':'" + value + "'}";
    }

    private static String up(String path) {
        return "{'rel':'up','href':'https://api.sandbox.paypal.com/v2/" + path + "'}";
    }
}
