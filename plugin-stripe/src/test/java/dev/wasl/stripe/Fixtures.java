package dev.wasl.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Money;
import dev.wasl.spi.Settings;
import dev.wasl.spi.notice.Notice;
import java.time.Instant;
import java.util.Map;

/** Constructed objects, written with single quotes. */
final class Fixtures {
    static final Stripe STRIPE = new Stripe();
    static final Instant NOW = Instant.parse("2027-01-10T12:00:00Z");
    static final String REFERENCE = "W01JH7Z8K3M5N6P7Q8R9S0T1V2X";
    static final String METADATA = "'metadata':{'wasl_reference':'" + REFERENCE + "'}";
    static final Money PRICE = Money.of(2500, "USD");
    static final StripeSettings TEST = settings("sk_test_key", false);
    static final StripeSettings LIVE = settings("sk_live_key", true);

    private Fixtures() {}

    static StripeSettings settings(String key, boolean live) {
        return STRIPE.settings(new Settings(
                Map.of("secret_key", key, "webhook_secret", "whsec_one", "base_url", "http://127.0.0.1:9"), live));
    }

    static byte[] json(String singleQuoted) {
        return singleQuoted.replace('\'', '"').getBytes(UTF_8);
    }

    static Notice unsigned(byte[] body) {
        return new Notice(Map.of(), "", body, NOW);
    }

    static String event(String type, String resource) {
        return "{'id':'evt_1','object':'event','livemode':false,'created':%d,'type':'%s','data':{'object':%s}}"
                .formatted(NOW.getEpochSecond(), type, resource);
    }

    static String session(String status, String paymentStatus, String intent) {
        return ("{'id':'cs_1','object':'checkout.session','mode':'payment','status':'%s','payment_status':'%s',"
                        + "'amount_total':2500,'currency':'usd','payment_intent':%s,%s}")
                .formatted(status, paymentStatus, intent, METADATA);
    }

    static String intent(String status, String more) {
        return "{'id':'pi_1','object':'payment_intent','status':'%s','amount':9999,'amount_received':2500,'currency':'usd'%s}"
                .formatted(status, more);
    }

    static String refund(String id, String status) {
        return ("{'id':'%s','object':'refund','status':'%s','amount':500,'currency':'usd','charge':'ch_1',"
                        + "'payment_intent':'pi_1','metadata':{'wasl_refund':'ref_1'}}")
                .formatted(id, status);
    }

    /** A succeeded refund that Wasl did not ask for. */
    static String foreignRefund(String id, long amount, String more) {
        return "{'id':'%s','object':'refund','status':'succeeded','amount':%d,'currency':'usd','payment_intent':'pi_1'%s}"
                .formatted(id, amount, more);
    }

    static String dispute(String status, long moved) {
        return ("{'id':'du_1','object':'dispute','status':'%s','amount':2500,'currency':'usd','charge':'ch_1',"
                        + "'payment_intent':'pi_1','balance_transactions':[{'amount':%d}]}")
                .formatted(status, moved);
    }
}
