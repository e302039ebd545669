package dev.wasl.paytabs;

import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.testkit.Findings;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.SimulatedGateway;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Answers that the simulator never gives. */
class PayTabsSavedCardsTest {
    private static final String REFERENCE = "W01JK7TESTKT000000000000001";
    private static final Money PRICE = Money.of(15_000, "EGP");

    private final ScriptedGateway gateway = new ScriptedGateway();
    private final Account<PayTabsSettings> account =
            gateway.account(new SimulatedGateway<>(new PayTabs()).account().settings(), SimulatedGateway.NOW);

    @Test
    void aPageInPlaceOfAResultWantsThePayerAndItsAddressIsNotKept() {
        gateway.then(200, Map.of("tran_ref", "TST2", "tran_type", "Sale", "redirect_url", "https://pay.example/page"));

        Inquiries.Answer answer = done(charge());

        assertThat(Findings.facts(answer.findings()))
                .containsExactly(new Fact.FinalDecline("TST2", Fact.Advice.AUTHENTICATE, null));
        assertThat(answer.evidence()).asString(StandardCharsets.UTF_8).doesNotContain("pay.example");
    }

    @Test
    void anErrorMayBeATimeoutAtTheBank() {
        gateway.then(
                200, Map.of("tran_ref", "TST2", "tran_type", "Sale", "payment_result", Map.of("response_status", "E")));

        assertThat(facts()).isEmpty();
    }

    @Test
    void aRefusalDoesNotQuoteTheToken() {
        gateway.then(400, Map.of("code", 2, "message", "2C4653BC is not valid"));

        assertThat(charge()).isInstanceOf(Outcome.Refused.class).asString().doesNotContain("2C4653BC");
        assertThat(Json.parse(gateway.requests().get(0).body()).get("tran_ref").text())
                .isEqualTo("TST1");
    }

    @Test
    void theNoticeOfAHoldOnASavedCardIsNotAboutThePaymentThatSavedIt() {
        assertThat(Fixtures.ACCOUNT
                        .receive(Fixtures.signed(holdForAnotherCart()))
                        .findings())
                .flatMap(Finding::references)
                .containsExactly("B-8", "TST2");
    }

    @Test
    void anInquiryLeavesOutAnotherCartsHoldOnTheCardThatItSaved() {
        ScriptedGateway answers = new ScriptedGateway()
                .then(200, List.of(Fixtures.transaction("TST1", "Sale", "A")))
                .then(200, holdForAnotherCart());

        Inquiries.Answer answer = done(new PayTabsInquiries()
                .ask(Fixtures.account(answers), new Inquiries.Question(Fixtures.CHECKOUT, "TST2")));

        assertThat(answer.findings())
                .containsExactly(Finding.of(List.of("A-7", "TST1"), List.of(new Fact.Charged("TST1", Fixtures.PRICE))));
    }

    private static Map<String, Object> holdForAnotherCart() {
        return Fixtures.transaction(
                "TST2", "Auth", "A", "tran_class", "C/Auth", "cart_id", "B-8", "previous_tran_ref", "TST1");
    }

    private List<Fact> facts() {
        return Findings.facts(done(charge()).findings());
    }

    private Outcome<Inquiries.Answer> charge() {
        Checkouts.Purchase purchase =
                new Checkouts.Purchase("A-1", PRICE, new Checkouts.Customer(null, null, null), null, null, "en");
        return new PayTabsSavedCards()
                .charge(
                        account,
                        new SavedCards.Request(
                                REFERENCE,
                                purchase,
                                new Secret("TST1/2C4653BC"),
                                null,
                                URI.create("http://127.0.0.1/notices")));
    }
}
