package dev.wasl.paymob;

import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import dev.wasl.testkit.Findings;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.SimulatedGateway;
import java.net.URI;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Answers that the simulator never gives. */
class PaymobSavedCardsTest {
    private static final String REFERENCE = "W01JK7TESTKT000000000000001";
    private static final Money PRICE = Money.of(15_000, "EGP");

    private final ScriptedGateway gateway = new ScriptedGateway();
    private final Account<PaymobSettings> account =
            gateway.account(new SimulatedGateway<>(new Paymob()).account().settings(), SimulatedGateway.NOW);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id': 7, 'success': true, 'pending': false, 'amount_cents': 15000, 'currency': 'EGP', 'order': {'id': 55}}",
                "{'type': 'TRANSACTION', 'obj': {'id': 7, 'success': true, 'pending': false, 'amount_cents': 15000, 'currency': 'EGP'}}",
                "{'id': 7, 'success': 'true', 'pending': 'false', 'amount_cents': '15000', 'currency': 'EGP', 'order': 55, 'source_data.pan': '2346'}"
            })
    void eachShapeOfTheAnswerIsRead(String answer) {
        intended().then(200, answer.replace('\'', '"'));

        assertThat(done(charge()).findings()).singleElement().satisfies(finding -> {
            assertThat(finding.references()).containsExactly(REFERENCE, "55");
            assertThat(finding.facts()).containsExactly(new Fact.Charged("7", PRICE));
        });
    }

    @Test
    void anErrorOnTheWayToTheBankIsNoDecline() {
        intended().then(200, Map.of("id", 7, "success", false, "pending", false, "error_occured", true));

        assertThat(facts()).isEmpty();
    }

    @Test
    void aRedirectionIsNotFinal() {
        intended().then(200, Map.of("id", 7, "success", "false", "pending", "true", "use_redirection", true));

        assertThat(facts()).containsExactly(new Fact.Pending("7"));
    }

    @Test
    void aLostIntentionEndsTheChargeWithoutSendingTheToken() {
        gateway.then(504, "");

        assertThat(charge()).isInstanceOf(Outcome.Refused.class);
        assertThat(gateway.requests()).hasSize(1);
    }

    @Test
    void aBusyGatewayEndsItTooSinceTheReferenceIsSpent() {
        intended().then(429, "");

        assertThat(charge()).isInstanceOf(Outcome.Refused.class);
    }

    @Test
    void ofAnOrdersCardsTheOneThatPaidIsKept() {
        gateway.then(201, Map.of("token", "login"))
                .then(
                        200,
                        Map.of(
                                "id",
                                7,
                                "success",
                                true,
                                "order",
                                Map.of("id", 55),
                                "source_data",
                                Map.of("pan", "2346")))
                .then(
                        200,
                        List.of(
                                token("paid", "55", "2346"),
                                token("declined", "55", "1111"),
                                token("another order's", "56", "2346")));

        assertThat(done(new PaymobSavedCards().find(account, new CheckoutKey(REFERENCE, false, "55"), "7")))
                .contains(new SavedCards.Card(new Secret("paid"), "mastercard", "2346", YearMonth.of(2039, 1)));
    }

    private static Object token(String token, String order, String lastFour) {
        return Map.of(
                "type",
                "TOKEN",
                "obj",
                Map.of(
                        "token",
                        token,
                        "order_id",
                        order,
                        "masked_pan",
                        "xxxx-xxxx-xxxx-" + lastFour,
                        "card_subtype",
                        "MasterCard",
                        "expiry_month",
                        "01",
                        "expiry_year",
                        "39"));
    }

    private ScriptedGateway intended() {
        return gateway.then(201, Map.of("intention_order_id", 55, "payment_keys", List.of(Map.of("key", "k"))));
    }

    private List<Fact> facts() {
        return Findings.facts(done(charge()).findings());
    }

    private Outcome<Inquiries.Answer> charge() {
        Checkouts.Purchase purchase =
                new Checkouts.Purchase("A-1", PRICE, new Checkouts.Customer(null, null, null), null, null, "en");
        return new PaymobSavedCards()
                .charge(
                        account,
                        new SavedCards.Request(
                                REFERENCE,
                                purchase,
                                new Secret("0123456789abcdef0123456789abcdef"),
                                null,
                                URI.create("http://127.0.0.1/notices")));
    }
}
