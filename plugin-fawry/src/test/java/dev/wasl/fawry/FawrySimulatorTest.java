package dev.wasl.fawry;

import static dev.wasl.fawry.Fixtures.FAWRY;
import static dev.wasl.fawry.Fixtures.KEY;
import static dev.wasl.fawry.Fixtures.NOW;
import static dev.wasl.fawry.Fixtures.PRICE;
import static dev.wasl.fawry.Fixtures.REFERENCE;
import static dev.wasl.fawry.Fixtures.SETTINGS;
import static dev.wasl.fawry.Fixtures.account;
import static dev.wasl.fawry.Fixtures.charged;
import static dev.wasl.fawry.Fixtures.done;
import static dev.wasl.fawry.Fixtures.facts;
import static dev.wasl.fawry.Fixtures.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FawrySimulatorTest {
    private static final CheckoutKey WITH_CODE = new CheckoutKey(REFERENCE, false, "7001");
    private static final CheckoutKey WITHOUT_CODE = new CheckoutKey(REFERENCE, false, null);

    private final FawrySimulator simulator = new FawrySimulator();
    private final List<Notice> notices = new ArrayList<>();
    private final Till till = new Till(
            Clock.fixed(NOW, ZoneOffset.UTC),
            7001,
            "http://127.0.0.1:1/pages/",
            (sale, cause) -> notices.addAll(simulator.notices(SETTINGS, sale, cause, NOW)));
    private final Account<FawrySettings> account = account(request -> simulator.answer(SETTINGS, till, request));

    @Test
    void aCodeIsPaidAndRefundedInTwoEqualParts() {
        assertThat(done(new FawryCheckouts().open(account, request(null))))
                .isEqualTo(new Checkouts.Checkout(new Checkouts.Action.Code("7001"), "7001", List.of(REFERENCE)));
        assertThat(till.find(7001).orElseThrow().expiresAt()).isEqualTo(NOW.plusSeconds(600));
        assertThat(new FawryCheckouts().open(account, request(null))).isInstanceOf(Outcome.Refused.class);
        assertThat(status()).containsExactly(new Fact.Pending("7001"));

        till.attempt(7001, Transaction.Status.SUCCEEDED);
        assertThat(new FawryCancellations().cancel(account, WITH_CODE)).isInstanceOf(Outcome.Refused.class);
        Refunds.Request half = new Refunds.Request("re_1", "7001", PRICE.withMinor(62525), WITH_CODE);
        done(new FawryRefunds().refund(account, half));
        done(new FawryRefunds().refund(account, half));
        assertThat(new FawryRefunds().refund(account, half)).isInstanceOf(Outcome.Refused.class);

        Fact whole = new Fact.RefundedTotal("7001", PRICE);
        assertThat(status()).containsExactly(charged(NOW), whole);
        assertThat(notices).allMatch(notice -> FAWRY.signature(notice).isMadeWith(KEY));
        assertThat(notices)
                .flatExtracting(notice -> facts(FAWRY.read(notice, SETTINGS).findings()))
                .containsExactly(charged(null), charged(null), new Fact.RefundedSome("7001"), charged(null), whole);
    }

    @Test
    void aLinkCanBeCancelledOnlyOnceThePayerHasUsedIt() {
        assertThat(done(new FawryCheckouts().open(account, request("hosted"))).action())
                .isEqualTo(new Checkouts.Action.Redirect(URI.create("http://127.0.0.1:1/pages/7001")));
        assertThat(status()).isEmpty();
        assertThat(new FawryCancellations().cancel(account, WITHOUT_CODE)).isInstanceOf(Outcome.Refused.class);

        till.attempt(7001, Transaction.Status.FAILED);
        assertThat(status()).containsExactly(new Fact.Declined("7001"));
        assertThat(new FawryCancellations().cancel(account, WITHOUT_CODE)).isInstanceOf(Outcome.Done.class);
        assertThat(status()).containsExactly(new Fact.Closed());
    }

    @ParameterizedTest
    @CsvSource({"another-code, key-of-the-tests, 9901", "shop+1==, older-key, 9946"})
    void otherCredentialsAreRefused(String merchantCode, String key, String code) {
        Account<FawrySettings> stranger = new Account<>(
                new FawrySettings(SETTINGS.baseUrl(), merchantCode, new Secret(key)), account.http(), account.clock());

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
        "EGP, , a@example.com, +971501234567, customer.phone"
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
