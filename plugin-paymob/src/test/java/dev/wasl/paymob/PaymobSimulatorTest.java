package dev.wasl.paymob;

import static dev.wasl.paymob.Fixtures.PAYMOB;
import static dev.wasl.paymob.Fixtures.PRICE;
import static dev.wasl.paymob.Fixtures.REFERENCE;
import static dev.wasl.paymob.Fixtures.settings;
import static dev.wasl.testkit.Findings.facts;
import static dev.wasl.testkit.Outcomes.done;
import static dev.wasl.testkit.SimulatedGateway.NOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import dev.wasl.testkit.SimulatedGateway;
import dev.wasl.testkit.TestAccount;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaymobSimulatorTest {
    private static final Checkouts.Customer CUSTOMER =
            new Checkouts.Customer("Payer", "payer@example.com", "+201001234567");

    private final SimulatedGateway<PaymobSettings> gateway = new SimulatedGateway<>(PAYMOB);
    private final Till till = gateway.till();
    private final Account<PaymobSettings> account = gateway.account();

    static Checkouts.Request request(String reference) {
        URI shop = URI.create("http://127.0.0.1:1/shop");
        return new Checkouts.Request(
                reference,
                new Checkouts.Purchase("A-1", PRICE, CUSTOMER, "شاي ".repeat(40), null, "ar"),
                NOW.plusSeconds(600),
                shop,
                shop);
    }

    @Test
    void aCheckoutIsDeclinedPaidAndRefundedInTwoEqualParts() {
        Checkouts.Checkout checkout = done(new PaymobCheckouts().open(account, request(REFERENCE)));
        URI page = ((Checkouts.Action.Redirect) checkout.action()).url();
        assertThat(gateway.send(Http.Request.of("GET", page.toString())).headers())
                .containsEntry("location", till.page(till.sales().get(0)).toString());
        assertThat(till.find(5000).orElseThrow().expiresAt()).isEqualTo(NOW.plusSeconds(600));
        assertThat(new PaymobCheckouts().open(account, request(REFERENCE))).isInstanceOf(Outcome.Refused.class);

        till.attempt(5000, Transaction.Status.FAILED);
        till.attempt(5000, Transaction.Status.SUCCEEDED);
        CheckoutKey key = new CheckoutKey(REFERENCE, false, checkout.gatewayId());
        Refunds.Request refund = new Refunds.Request("re_1", "5002", PRICE.withMinor(10000), key);
        done(new PaymobRefunds().refund(account, refund));
        done(new PaymobRefunds().refund(account, refund));
        assertThat(new PaymobRefunds().refund(account, refund)).isInstanceOf(Outcome.Refused.class);

        Fact charged = new Fact.Charged("5002", PRICE, NOW, "card", "1111");
        assertThat(facts(gateway.heard()))
                .containsExactly(new Fact.Declined("5001"), charged, new Fact.Hint("5002"), new Fact.Hint("5002"));
        for (CheckoutKey asked :
                List.of(key, new CheckoutKey(REFERENCE, false, null), new CheckoutKey("5000", true, null))) {
            assertThat(done(new PaymobInquiries().ask(account, new Inquiries.Question(asked, null)))
                            .findings())
                    .containsExactly(Finding.of(
                            List.of(REFERENCE, "5000"),
                            List.of(charged, new Fact.RefundedTotal("5002", PRICE.withMinor(20000)))));
        }
        assertThat(page(null).lines())
                .extracting(line ->
                        line.kind() + " " + line.charge() + " " + line.amount().minor())
                .containsExactly("REFUND 5002 10000", "REFUND 5002 10000", "CHARGE 5002 25050");
    }

    @Test
    void aReportIsPaged() {
        for (int i = 0; i < 130; i++) {
            till.attempt(
                    till.open("sale-" + i, PRICE, NOW, null, Map.of())
                            .orElseThrow()
                            .number(),
                    Transaction.Status.SUCCEEDED);
        }
        Reports.Page first = page(null);
        Reports.Page second = page(first.next());

        assertThat(Stream.concat(first.lines().stream(), second.lines().stream()))
                .hasSize(130)
                .doesNotHaveDuplicates();
        assertThat(second.next()).isNull();
    }

    @Test
    void eachSeedIsAnotherAccount() {
        assertThat(Stream.of("one", "two", "one")
                        .map(seed -> {
                            PaymobSettings settings =
                                    new TestAccount<>(PAYMOB, new PaymobSimulator().settings(seed)).settings();
                            Http http = request -> new PaymobSimulator().answer(settings, till, request);
                            return done(new PaymobInquiries().identify(new Account<>(settings, http, account.clock())))
                                    .orElseThrow();
                        })
                        .distinct())
                .hasSize(2);
    }

    @Test
    void otherCredentialsAreRefused() {
        Account<PaymobSettings> stranger =
                new Account<>(settings("base_url", TestAccount.BASE_URL), gateway, account.clock());

        assertThat(new PaymobInquiries().checkCredentials(account)).isInstanceOf(Outcome.Done.class);
        assertThat(new PaymobInquiries().checkCredentials(stranger)).isInstanceOf(Outcome.Refused.class);
        assertThat(new PaymobCheckouts().open(stranger, request(REFERENCE)))
                .asString()
                .contains("Refused", "401");
    }

    @ParameterizedTest
    @CsvSource({
        "USD, card, Payer, a@example.com, 1, currency",
        "EGP, cash, Payer, a@example.com, 1, method",
        "EGP, , , a@example.com, 1, customer.name",
        "EGP, , Payer, , 1, customer.email",
        "EGP, , Payer, a@example.com, , customer.phone"
    })
    void whatPaymobWouldRefuseIsRefusedAtOnce(
            String currency, String method, String name, String email, String phone, String field) {
        Checkouts.Purchase purchase = new Checkouts.Purchase(
                "A-1", Money.of(100, currency), new Checkouts.Customer(name, email, phone), null, method, "en");
        assertThatThrownBy(() -> new PaymobCheckouts().offer(account.settings(), purchase))
                .isInstanceOf(InvalidField.class)
                .hasMessageStartingWith(field + " ");
    }

    private Reports.Page page(String cursor) {
        return done(new PaymobReports().page(account, new Reports.Request(NOW, NOW.plusSeconds(60), cursor)));
    }
}
