package dev.wasl.zarinpal;

import static dev.wasl.testkit.Outcomes.done;
import static dev.wasl.zarinpal.Fixtures.AUTHORITY;
import static dev.wasl.zarinpal.Fixtures.PRICE;
import static dev.wasl.zarinpal.Fixtures.SECTION;
import static dev.wasl.zarinpal.Fixtures.WITH_REFUNDS;
import static dev.wasl.zarinpal.Fixtures.account;
import static dev.wasl.zarinpal.Fixtures.ask;
import static dev.wasl.zarinpal.Fixtures.confirm;
import static dev.wasl.zarinpal.Fixtures.facts;
import static dev.wasl.zarinpal.Fixtures.open;
import static dev.wasl.zarinpal.Fixtures.sent;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.TestAccount;
import dev.wasl.testkit.Vectors;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublishedVectorsTest {
    private final ScriptedGateway gateway = new ScriptedGateway();

    private ScriptedGateway answering(int status, String call) throws IOException {
        Json sample = Vectors.json("zarinpal/samples.json").list().stream()
                .filter(each -> each.get("call").is(call))
                .findFirst()
                .orElseThrow();
        return gateway.then(status, sample.get("body").without());
    }

    @Test
    void aRequestIsInRialsAndVerifiedByHand() throws IOException {
        Checkouts.Checkout checkout = done(open(answering(200, "request")));
        assertThat(checkout.gatewayId()).hasSize(36);
        assertThat(checkout.action())
                .isEqualTo(new Checkouts.Action.Launch(
                        URI.create(TestAccount.BASE_URL + "/pg/StartPay/" + checkout.gatewayId())));
        Json request = sent(gateway, 0);
        assertThat(request.get("amount").integer()).isEqualTo(500_000);
        assertThat(request.get("currency").text()).isEqualTo("IRR");
        assertThat(request.get("metadata.auto_verify").flag()).isFalse();
        assertThat(request.get("metadata.mobile").text()).isEqualTo("09121234567");
    }

    @ParameterizedTest
    @ValueSource(strings = {"verify", "verify again"})
    void bothVerifiesAreTheSameCharge(String call) throws IOException {
        assertThat(facts(confirm(answering(200, call)).map(Confirmations.Receipt::answer)))
                .containsExactly(new Fact.Charged(AUTHORITY, PRICE, null, "card", "5995"));
        assertThat(sent(gateway, 0).get("amount").integer()).isEqualTo(500_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 401})
    void anUnpaidCheckoutStaysOpen(int status) throws IOException {
        answering(status, "verify, unpaid");
        assertThat(done(confirm(answering(200, "inquiry"))).status()).isEqualTo(Confirmations.Status.APPROVAL_LOST);
        assertThat(facts(ask(answering(200, "inquiry"), SECTION))).isEmpty();
    }

    @Test
    void aBadAuthorityIsNoPayment() throws IOException {
        assertThat(confirm(answering(422, "verify, bad authority"))).isInstanceOf(Outcome.Refused.class);
        assertThat(done(ask(answering(422, "verify, bad authority"), SECTION)).findings())
                .isEmpty();
    }

    @Test
    void theListOfUnverifiedPaymentsProvesTheCredentials() throws IOException {
        assertThat(new ZarinpalInquiries().checkCredentials(account(answering(200, "unVerified"), SECTION, true)))
                .isInstanceOf(Outcome.Done.class);
    }

    @Test
    void aSessionIsFoundOnlyAtItsAmountInRials() throws IOException {
        Sessions sessions = done(Sessions.of(account(gateway, WITH_REFUNDS, true)));
        Json verified = Json.parse(Json.write(Map.of("data", Map.of("ref_id", 1))));
        answering(200, "GraphQL Session");
        assertThat(done(sessions.find(verified, Money.of(81_500_000, "IRR"), "ACTIVE")))
                .isPresent();
        answering(200, "GraphQL Session");
        assertThat(sessions.find(verified, Money.of(815_000, "IRR"), "ACTIVE")).isInstanceOf(Outcome.Refused.class);
    }
}
