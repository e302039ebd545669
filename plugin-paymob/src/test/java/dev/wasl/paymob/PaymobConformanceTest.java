package dev.wasl.paymob;

import static dev.wasl.paymob.Fixtures.CHARGED;
import static dev.wasl.paymob.Fixtures.KEY;
import static dev.wasl.paymob.Fixtures.REFERENCE;
import static dev.wasl.paymob.Fixtures.callback;
import static dev.wasl.paymob.Fixtures.hmac;
import static dev.wasl.paymob.Fixtures.sale;

import dev.wasl.spi.Json;
import dev.wasl.spi.Provider;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.testkit.Conformance;
import dev.wasl.testkit.Sample;
import java.util.List;
import java.util.Map;
import java.util.Set;

class PaymobConformanceTest extends Conformance<PaymobSettings> {
    @Override
    protected Provider<PaymobSettings> provider() {
        return new Paymob();
    }

    /** With the owner, since a callback is only a hint until that is known. */
    @Override
    protected Set<Fact.Advice> declineAdvice() {
        return Set.of(Fact.Advice.TRY_AGAIN_LATER, Fact.Advice.DO_NOT_TRY_AGAIN);
    }

    @Override
    protected Map<String, Object> settings() {
        return Map.of(
                "secret_key",
                "egy_sk_test_one",
                "public_key",
                "egy_pk_test_one",
                "api_key",
                "api-key-one",
                "hmac_secret",
                KEY.reveal(),
                "integrations",
                Map.of("card", 11),
                "owner",
                77);
    }

    @Override
    protected List<Sample> samples() {
        Map<String, Object> token = Json.object("id", 3, "order_id", "5005", "token", "card-token-9f2c");
        return List.of(
                transaction("a sale", sale(), CHARGED),
                transaction("a decline", sale("success", false), new Fact.Declined("9001")),
                transaction(
                        "a refunded sale",
                        sale("is_refunded", true, "refunded_amount_cents", 100),
                        new Fact.Hint("9001")),
                transaction("a capture", Fixtures.child(9002, 9001, "is_capture", 25050), new Fact.Hint("9002")),
                Sample.of("a card token", callback("TOKEN", token, hmac("35005card-token-9f2c")))
                        .neverStoring("card-token-9f2c"));
    }

    private static Sample transaction(String name, Map<String, Object> transaction, Fact fact) {
        return Sample.of(
                name,
                callback("TRANSACTION", transaction, hmac(transaction)),
                Finding.of("5005", fact).withLead(REFERENCE));
    }
}
