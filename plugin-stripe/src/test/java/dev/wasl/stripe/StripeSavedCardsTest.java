package dev.wasl.stripe;

import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import dev.wasl.testkit.Findings;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.SimulatedGateway;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Answers that the simulator never gives. */
class StripeSavedCardsTest {
    private static final String REFERENCE = "W01JK7TESTKT000000000000001";
    private static final Money PRICE = Money.of(15_000, "EGP");

    private final ScriptedGateway gateway = new ScriptedGateway();
    private final Account<StripeSettings> account =
            gateway.account(new SimulatedGateway<>(new Stripe()).account().settings(), SimulatedGateway.NOW);

    @ParameterizedTest
    @CsvSource({
        "card_declined, generic_decline, , TRY_AGAIN_LATER",
        "card_declined, generic_decline, do_not_try_again, DO_NOT_TRY_AGAIN",
        "card_declined, lost_card, try_again_later, DO_NOT_TRY_AGAIN",
        "expired_card, , , DO_NOT_TRY_AGAIN",
        "authentication_required, , , AUTHENTICATE",
        "card_declined, authentication_required, , AUTHENTICATE"
    })
    void aDeclineGivesTheIssuersAdvice(String code, String declineCode, String adviceCode, Fact.Advice advice) {
        gateway.then(
                402,
                Map.of(
                        "error",
                        Json.object(
                                "type",
                                "card_error",
                                "code",
                                code,
                                "decline_code",
                                declineCode,
                                "advice_code",
                                adviceCode,
                                "payment_intent",
                                Map.of("id", "pi_1"))));

        assertThat(facts())
                .containsExactly(new Fact.FinalDecline("pi_1", advice, declineCode == null ? code : declineCode));
    }

    @Test
    void aReusedKeyMeansThatAnEarlierChargeMayHaveRun() {
        gateway.then(400, Map.of("error", Map.of("type", "idempotency_error")));

        assertThat(charge()).isInstanceOf(Outcome.Unknown.class);
        assertThat(gateway.requests().get(0).headers()).containsEntry("idempotency-key", REFERENCE);
    }

    @Test
    void aRefusalQuotesNeitherPartOfTheToken() {
        gateway.then(400, Map.of("error", Map.of("message", "The customer cus_1 has no payment method 'pm_1'")));

        assertThat(charge()).isInstanceOf(Outcome.Refused.class).asString().doesNotContain("cus_1", "pm_1");
    }

    @ParameterizedTest
    @CsvSource({"true, succeeded", "false, canceled"})
    void endingAHoldStoresNeitherPartOfTheToken(boolean capture, String status) {
        gateway.then(200, """
                {"id": "pi_1", "status": "%s", "capture_method": "manual", "amount": 15000, "amount_received": 15000,
                 "currency": "egp", "customer": "cus_1", "payment_method": "pm_1", "client_secret": "pi_1_secret_2"}
                """.formatted(status));
        Holds.Request request = new Holds.Request(
                "op_1",
                "pi_1",
                PRICE,
                PRICE,
                new CheckoutKey(REFERENCE, false, null, true),
                URI.create("http://127.0.0.1/notices"));
        StripeHolds holds = new StripeHolds();

        Inquiries.Answer answer = done(capture ? holds.capture(account, request) : holds.release(account, request));

        assertThat(answer.evidence()).asString(UTF_8).contains(status).doesNotContain("cus_1", "pm_1", "_secret_");
    }

    private List<Fact> facts() {
        return Findings.facts(done(charge()).findings());
    }

    private Outcome<Inquiries.Answer> charge() {
        Checkouts.Purchase purchase =
                new Checkouts.Purchase("A-1", PRICE, new Checkouts.Customer(null, null, null), null, null, "en");
        return new StripeSavedCards()
                .charge(
                        account,
                        new SavedCards.Request(
                                REFERENCE,
                                purchase,
                                new Secret("cus_1/pm_1"),
                                null,
                                URI.create("http://127.0.0.1/notices")));
    }
}
