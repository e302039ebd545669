package dev.wasl.fawry;

import static dev.wasl.fawry.Fixtures.FAWRY;
import static dev.wasl.fawry.Fixtures.KEY;
import static dev.wasl.fawry.Fixtures.NOW;
import static dev.wasl.fawry.Fixtures.PRICE;
import static dev.wasl.fawry.Fixtures.REFERENCE;
import static dev.wasl.fawry.Fixtures.SETTINGS;
import static dev.wasl.fawry.Fixtures.account;
import static dev.wasl.fawry.Fixtures.charged;
import static dev.wasl.fawry.Fixtures.request;
import static dev.wasl.testkit.Findings.facts;
import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import dev.wasl.testkit.SimulatedGateway;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FawrySimulatorTest {
    private static final CheckoutKey WITH_CODE = new CheckoutKey(REFERENCE, false, "5000");
    private static final CheckoutKey WITHOUT_CODE = new CheckoutKey(REFERENCE, false, null);

    private final SimulatedGateway<FawrySettings> gateway = new SimulatedGateway<>(FAWRY);
    private final Till till = gateway.till();
    private final Account<FawrySettings> account = gateway.account();

    @Test
    void aCodeIsPaidAndRefundedInTwoEqualParts() {
        assertThat(done(new FawryCheckouts().open(account, request(null))))
                .isEqualTo(new Checkouts.Checkout(new Checkouts.Action.Code("5000"), "5000", List.of(REFERENCE)));
        assertThat(till.find(5000).orElseThrow().expiresAt()).isEqualTo(NOW.plusSeconds(600));
        assertThat(new FawryCheckouts().open(account, request(null))).isInstanceOf(Outcome.Refused.class);
        assertThat(done(new FawryInquiries().ask(account, new Inquiries.Question(WITH_CODE, null)))
                        .findings())
                .containsExactly(Finding.of(REFERENCE));

        till.attempt(5000, Transaction.Status.SUCCEEDED);
        assertThat(new FawryCancellations().cancel(account, WITH_CODE)).isInstanceOf(Outcome.Refused.class);
        Refunds.Request half = new Refunds.Request("re_1", "5000", PRICE.withMinor(62525), WITH_CODE);
        done(new FawryRefunds().refund(account, half));
        done(new FawryRefunds().refund(account, half));
        assertThat(new FawryRefunds().refund(account, half)).isInstanceOf(Outcome.Refused.class);

        Fact whole = new Fact.RefundedTotal("5000", PRICE);
        assertThat(status()).containsExactly(charged(NOW), whole);
        assertThat(facts(gateway.heard()))
                .containsExactly(charged(null), charged(null), new Fact.RefundedSome("5000"), charged(null), whole);
    }

    @Test
    void aLinkCanBeCancelledOnlyOnceThePayerHasUsedIt() {
        assertThat(done(new FawryCheckouts().open(account, request("hosted"))).action())
                .isEqualTo(new Checkouts.Action.Redirect(till.page(till.sales().get(0))));
        assertThat(status()).isEmpty();
        assertThat(new FawryCancellations().cancel(account, WITHOUT_CODE)).isInstanceOf(Outcome.Refused.class);

        till.attempt(5000, Transaction.Status.FAILED);
        assertThat(status()).containsExactly(new Fact.Declined("5000"));
        assertThat(new FawryCancellations().cancel(account, WITHOUT_CODE)).isInstanceOf(Outcome.Done.class);
        assertThat(status()).containsExactly(new Fact.Closed());
    }

    @ParameterizedTest
    @ValueSource(strings = {"9901", "9946"})
    void otherCredentialsAreRefused(String code) {
        FawrySettings own = account.settings();
        FawrySettings wrong = code.equals("9901")
                ? new FawrySettings(own.baseUrl(), "another-code", own.key())
                : new FawrySettings(own.baseUrl(), own.merchantCode(), KEY);
        Account<FawrySettings> stranger = new Account<>(wrong, gateway, account.clock());

        assertThat(new FawryInquiries().checkCredentials(account)).isInstanceOf(Outcome.Done.class);
        assertThat(new FawryInquiries().checkCredentials(stranger)).asString().contains("Refused", code);
        assertThat(new FawryCheckouts().open(stranger, request("hosted")))
                .asString()
                .contains("Refused", code);
        assertThat(new FawryCancellations().cancel(stranger, WITH_CODE))
                .asString()
                .contains("Refused", code);
    }

    @ParameterizedTest
    @CsvSource({
        "USD, , a@example.com, +201001234567, currency",
        "EGP, card, a@example.com, +201001234567, method",
        "EGP, , , +201001234567, customer.email",
        "EGP, , a@example.com, , customer.phone",
        "EGP, , a@example.com, +971501234567, customer.phone",
        "EGP, , a@example.com, +201301234567, customer.phone"
    })
    void whatFawryWouldRefuseIsRefusedAtOnce(String currency, String method, String email, String phone, String field) {
        Checkouts.Purchase purchase = new Checkouts.Purchase(
                "A-1", Money.of(100, currency), new Checkouts.Customer(null, email, phone), null, method, "en");
        assertThatThrownBy(() -> new FawryCheckouts().offer(SETTINGS, purchase))
                .isInstanceOf(InvalidField.class)
                .hasMessageStartingWith(field + " ");
    }

    private List<Fact> status() {
        return facts(done(new FawryInquiries().ask(account, new Inquiries.Question(WITHOUT_CODE, null)))
                .findings());
    }
}
