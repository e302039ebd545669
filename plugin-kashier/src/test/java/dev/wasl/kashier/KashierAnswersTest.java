package dev.wasl.kashier;

import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.testkit.Findings;
import dev.wasl.testkit.ScriptedGateway;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KashierAnswersTest {
    private static final Money PRICE = Money.of(7550, "EGP");
    private static final Fact CHARGE = new Fact.Charged("k-1", PRICE);
    private static final CheckoutKey OURS = new CheckoutKey("A-7", false, "s1");
    private static final CheckoutKey TRACKED = new CheckoutKey("A-7", true, null);
    private static final Map<String, ?> NO_SESSION = Map.of("messages", Map.of("en", "Payment session not found"));
    private static final Reports.Request DAY = new Reports.Request(Instant.EPOCH, Instant.ofEpochSecond(86_400), null);

    private final ScriptedGateway gateway = new ScriptedGateway();
    private final Account<KashierSettings> account = gateway.account(Fixtures.ACCOUNT.settings(), Instant.EPOCH);

    @Test
    void eachStatusHasItsFacts() {
        Fact whole = new Fact.RefundedTotal("k-1", PRICE);
        Fact part = new Fact.RefundedTotal("k-1", PRICE.withMinor(2000));

        assertThat(session("OPENED")).isEmpty();
        assertThat(session("INITIATED")).isEmpty();
        assertThat(session("PENDING", "orderId", "NA")).isEmpty();
        assertThat(session("AUTHORIZED")).containsExactly(new Fact.Pending("k-1"));
        assertThat(session("FAILED")).containsExactly(new Fact.Declined("k-1"));
        assertThat(session("EXPIRED", "orderId", "NA")).containsExactly(new Fact.Closed());
        assertThat(session("PAID")).containsExactly(CHARGE);
        assertThat(session("PAID", "capturedAmount", 20))
                .containsExactly(new Fact.Charged("k-1", PRICE.withMinor(2000)));
        assertThat(session("REFUND_PENDING", "refundedAmount", 20)).containsExactly(CHARGE);
        assertThat(session("PARTIALLY_REFUNDED", "refundedAmount", 20)).containsExactly(CHARGE, part);
        assertThat(session("PARTIALLY_REFUNDED")).containsExactly(CHARGE, new Fact.RefundedSome("k-1"));
        assertThat(session("REFUNDED")).containsExactly(CHARGE, whole);
        assertThat(session("VOIDED", "capturedAmount", 0, "refundedAmount", 0)).containsExactly(CHARGE, whole);
        assertThatThrownBy(() -> session("ON_HOLD")).hasMessageContaining("ON_HOLD");
        assertThatThrownBy(() -> session("PAID", "orderId", "NA")).isInstanceOf(Malformed.class);
    }

    @Test
    void aVoidedAuthorisationTookNoMoney() {
        assertThat(session(
                        "VOIDED",
                        "history",
                        List.of(step("void", "SUCCESS"), step("authorize", "SUCCESS"), step("3ds", "SUCCESS"))))
                .containsExactly(new Fact.Declined("k-1"));
    }

    @Test
    void aDeclineShowsInTheHistoryOfASessionThatIsStillOpen() {
        Map<String, Object> session = order("PENDING", "history", List.of(step("pay", "FAILURE")));

        assertThat(withOrders(session)).containsExactly(new Fact.Declined("k-1"));
        assertThat(withOrders(session, order("PENDING"), order("FAILED", "orderId", "k-0")))
                .containsExactly(new Fact.Pending("k-1"), new Fact.Declined("k-0"));
    }

    @Test
    void onlyASessionClosesAndNotWhileAnOrderIsUnderWay() {
        assertThat(withOrders(order("EXPIRED"), order("PENDING"))).containsExactly(new Fact.Pending("k-1"));
        assertThat(withOrders(order("EXPIRED"), order("INITIATED"))).containsExactly(new Fact.Closed());

        gateway.then(200, Map.of("data", List.of(order("EXPIRED"))));
        assertThat(Findings.facts(ask(TRACKED).findings())).containsExactly(new Fact.Declined("k-1"));
    }

    @Test
    void anOddTryDoesNotHideAPaidOneUnlessItMayHoldMoney() {
        Map<String, Object> paid = order("CAPTURED", "sessionId", "s1");

        assertThat(withOrders(order("EXPIRED"), order("ON_HOLD", "orderId", "k-0"), paid))
                .contains(CHARGE);
        assertThatThrownBy(() ->
                        withOrders(order("EXPIRED"), order("ON_HOLD", "orderId", "k-0", "capturedAmount", 5), paid))
                .hasMessageContaining("ON_HOLD");
        assertThatThrownBy(() -> withOrders(order("ON_HOLD", "capturedAmount", 75.5), paid))
                .hasMessageContaining("ON_HOLD");
    }

    @Test
    void aSearchKeepsOnlyTheExactReferenceAndStoresNoToken() {
        gateway.then(
                200,
                Map.of(
                        "data",
                        List.of(
                                order("CAPTURED", "merchantOrderId", "A-77", "orderId", "k-9"),
                                order(
                                        "CAPTURED",
                                        "sourceOfFunds",
                                        Map.of("cardDataToken", "card-token-1"),
                                        "apiKey",
                                        "an-older-key"),
                                order("FAILED", "orderId", "k-0"))));

        Inquiries.Answer answer = ask(TRACKED);

        assertThat(answer.findings()).containsExactly(Finding.of("A-7", CHARGE, new Fact.Declined("k-0")));
        assertThat(answer.evidence())
                .asString(UTF_8)
                .contains("k-0")
                .doesNotContain("k-9", "card-token-1", "an-older-key");
    }

    @Test
    void aFoundOrdersSessionSaysWhatWasRefunded() {
        Map<String, Object> nested =
                order("CAPTURED", "sessionId", "s1", "order", Map.of("amount", 75.5, "currency", "EGP"));
        nested.keySet().removeAll(Set.of("amount", "currency"));
        gateway.then(200, Map.of("data", List.of(nested))).then(200, Map.of("data", order("VOIDED")));

        assertThat(ask(TRACKED).findings())
                .containsExactly(Finding.of("A-7", CHARGE, new Fact.RefundedTotal("k-1", PRICE)));
    }

    @Test
    void aSecondPaidOrderOfOneSessionIsFoundByItsHint() {
        gateway.then(200, Map.of("data", order("PAID")))
                .then(200, Map.of("data", List.of(order("CAPTURED"), order("CAPTURED", "orderId", "k-2"))));

        assertThat(done(new KashierInquiries().ask(account, new Inquiries.Question(OURS, "k-2")))
                        .findings())
                .containsExactly(Finding.of("A-7", CHARGE, new Fact.Charged("k-2", PRICE)));
    }

    @Test
    void aSessionsStatusCannotHideAPaidOrder() {
        for (Map<String, Object> session : List.of(
                order("ABANDONED"),
                order("EXPIRED"),
                order("FAILED", "orderId", "k-2", "capturedAmount", 75.5),
                order("PENDING", "orderId", "k-2", "history", List.of(step("pay", "SUCCESS"))))) {
            gateway.then(200, Map.of("data", session))
                    .then(200, Map.of("data", List.of(order("CAPTURED", "sessionId", "s1"))));

            assertThat(Findings.facts(ask(OURS).findings())).as("%s", session).contains(CHARGE);
        }
    }

    @Test
    void eachSessionOfARepeatedReferenceSaysWhatWasRefunded() {
        List<?> orders =
                List.of(order("CAPTURED", "sessionId", "s1"), order("CAPTURED", "orderId", "k-2", "sessionId", "s2"));
        gateway.then(200, Map.of("data", orders))
                .then(200, Map.of("data", order("PAID")))
                .then(200, Map.of("data", order("REFUNDED", "orderId", "k-2")));

        assertThat(ask(TRACKED).findings())
                .containsExactly(Finding.of(
                        "A-7", CHARGE, new Fact.Charged("k-2", PRICE), new Fact.RefundedTotal("k-2", PRICE)));
    }

    @Test
    void aReferenceThatIsCrowdedOutOfTheSearchIsLookedUp() {
        Map<String, ?> acquirer = Map.of(
                "requestCredentials", Map.of("apiPassword", "hunter1"), "request", Map.of("password", "hunter2"));
        gateway.then(
                        200,
                        Map.of(
                                "data",
                                List.of(order("CAPTURED", "merchantOrderId", "A-77")),
                                "pagination",
                                Map.of("pages", 2)))
                .then(200, Map.of("response", order("CAPTURED", "transactions", List.of(acquirer))));

        Inquiries.Answer answer = ask(TRACKED);

        assertThat(answer.findings()).containsExactly(Finding.of("A-7", CHARGE));
        assertThat(answer.evidence()).asString(UTF_8).doesNotContain("hunter");
        assertThat(gateway.requests().get(1).url()).hasPath("/payments/orders/A-7");
    }

    @Test
    void whatKashierNeverHeardOfHasNoFacts() {
        gateway.then(404, NO_SESSION).then(200, Map.of("data", List.of()));

        assertThat(ask(OURS).findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            404 | <h1>Not Found</h1>
            404 | ''
            404 | {}
            404 | {"messages": {"en": "Route not found"}}
            200 | ''
            200 | {}
            200 | {"data": {}, "body": {}, "response": {}}
            """)
    void onlyKashiersOwnWordsAreAnAnswer(int status, String body) {
        gateway.then(status, body);
        assertThat(outcome(OURS)).as("the session").isNotInstanceOf(Outcome.Done.class);
        gateway.then(status, body);
        assertThat(outcome(TRACKED)).as("the search").isNotInstanceOf(Outcome.Done.class);
        gateway.then(200, Map.of("data", List.of(), "pagination", Map.of("pages", 2)))
                .then(status, body);
        assertThat(outcome(TRACKED)).as("the older lookup").isNotInstanceOf(Outcome.Done.class);
        gateway.then(status, body).then(status, body);
        assertThat(new KashierInquiries().checkCredentials(account)).isNotInstanceOf(Outcome.Done.class);
        assertThat(new KashierReports().page(account, DAY)).isNotInstanceOf(Outcome.Done.class);
    }

    @Test
    void aPaidOrderWithoutItsSessionIsNoAnswer() {
        gateway.then(404, NO_SESSION)
                .then(200, Map.of("data", List.of(order("CAPTURED", "sessionId", "s1"))))
                .then(404, NO_SESSION)
                .then(404, NO_SESSION);

        assertThat(outcome(OURS)).isInstanceOf(Outcome.Unknown.class);
        assertThat(new KashierInquiries().checkCredentials(account)).isNotInstanceOf(Outcome.Done.class);
    }

    @Test
    void aTransient401DoesNotRefuseTheCredentials() {
        gateway.then(401, Map.of("message", "Unauthorized", "error", Map.of("detail", "read ECONNRESET")))
                .then(401, Map.of("message", "Unauthorized"));

        assertThat(outcome(OURS)).isEqualTo(new Outcome.TryLater<>(Api.TRANSIENT, null, false));
        assertThat(outcome(OURS)).matches(it -> it instanceof Outcome.Refused<?> refused && refused.unauthorized());
    }

    @Test
    void aVoidCountsOnceAndAnOddRowStopsNoOther() {
        Map<String, Object> voided = row("PAYMENT", "Approved", Instant.EPOCH);
        Map<String, Object> held = new HashMap<>(voided);
        Map<String, Object> odd = new HashMap<>(voided);
        voided.put("isVoided", true);
        held.putAll(Map.of("orderId", "k-2", "lastStatus", "AUTHORIZED"));
        odd.putAll(Map.of("orderId", "k-3", "date", "yesterday"));
        gateway.then(200, Map.of("body", List.of(row("VOID", "Approved", Instant.EPOCH), voided, held, odd)))
                .then(200, Map.of("body", List.of(voided)));

        Reports.Page page = done(new KashierReports().page(account, DAY));

        assertThat(page.lines())
                .map(line -> line.kind() + " " + line.charge())
                .containsExactly("REFUND k-1", "CHARGE k-1");
        assertThat(page.reversed()).containsExactly("k-3");
        assertThat(done(new KashierReports().page(account, DAY)).lines()).hasSameElementsAs(page.lines());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | {"response": {"result": "SUCCESS"}}                                  | SUCCEEDED
            200 | {"status": "SUCCESS", "response": {"result": "PENDING"}}             | PENDING
            200 | {"response": {"result": "FAILURE", "transactionResponseCode": "05"}} | Refused
            200 | {"response": {"result": "FAILURE", "transactionResponseCode": "CC"}} | Unknown
            200 | {"status": "SUCCESS", "response": {"result": "UNKNOWN"}}             | Unknown
            200 | {"status": "FAILURE", "response": {"status": "PARTIALLY_REFUNDED"}}  | Refused
            200 | {"status": "SUCCESS", "response": {"status": "PARTIALLY_REFUNDED"}}  | SUCCEEDED
            200 | {"status": "SUCCESS"}                                                | Unknown
            200 | {"response": {"result": "SUCCESS", "status": "REFUND_PENDING"}}      | PENDING
            400 | {"status": "FAILURE", "error": {"cause": "TIMED_OUT"}}               | Unknown
            400 | {"transactionResponseCode": "99", "error": {"cause": "TIMED_OUT"}}   | Unknown
            400 | {"status": "FAILURE", "response": {"result": "UNKNOWN"}}             | Unknown
            400 | {"response": {"result": "PENDING"}}                                  | Unknown
            400 | {"messages": {"en": "Too much"}, "cardDataToken": "card-token-1"}    | Too much
            401 | {"error": "Authorization error"}                                     | Refused[reason=Kashier answered 401: either less
            401 | {"error": "Authorization error"}                                     | unauthorized=false
            401 | {"error": "socket hang up"}                                          | Unknown
            429 | slow down                                                            | TryLater
            500 | {"status": "FAILURE"}                                                | Unknown
            """)
    void aRefundIsRefusedOnlyWhenThatIsCertain(int status, String body, String expected) {
        gateway.then(status, body);

        assertThat(new KashierRefunds().refund(account, new Refunds.Request("re_1", "k-1", PRICE, OURS)))
                .asString()
                .contains(expected)
                .doesNotContain("card-token-1");
        assertThat(gateway.requests()).singleElement().satisfies(request -> {
            assertThat(request.toString()).isEqualTo("PUT /v3/orders/k-1");
            assertThat(request.body())
                    .asString(UTF_8)
                    .isEqualTo("{\"apiOperation\":\"REFUND\",\"transaction\":{\"amount\":75.50}}");
        });
    }

    @Test
    void aReportStopsOnceItHasPassedThePeriod() {
        Instant from = Instant.parse("2027-03-02T00:00:00Z");
        Reports.Request request = new Reports.Request(from, from.plusSeconds(86_400), null);
        Map<String, Object> refund = row("REFUND", "Approved", from.plusSeconds(9));
        Map<String, Object> old = row("PAYMENT", "Rejected", from.minusSeconds(9));
        for (List<?> rows : List.of(List.of(refund, refund), List.of(old, refund), List.of(refund, old))) {
            gateway.then(200, Map.of("body", rows, "pagination", Map.of("pages", 9)));
        }

        assertThat(done(new KashierReports().page(account, request)).next()).isEqualTo("2");
        assertThat(done(new KashierReports().page(account, request)).next()).isEqualTo("2");
        assertThat(done(new KashierReports().page(account, request)))
                .isEqualTo(new Reports.Page(
                        List.of(new Reports.Line(
                                Reports.Kind.REFUND, "TX-4", "k-1", List.of("A-7"), PRICE, null, from.plusSeconds(9))),
                        null));
    }

    @ParameterizedTest
    @CsvSource({"SAR, card, a@example.com, currency", "EGP, cash, a@example.com, method", "EGP, , , customer.email"})
    void aPurchaseThatKashierWouldRefuseIsRefusedAtOnce(String currency, String method, String email, String field) {
        Checkouts.Purchase purchase = new Checkouts.Purchase(
                "A-7", Money.of(100, currency), new Checkouts.Customer(null, email, null), null, method, "en");

        assertThatThrownBy(() -> new KashierCheckouts().offer(account.settings(), purchase))
                .isInstanceOfSatisfying(
                        InvalidField.class,
                        refusal -> assertThat(refusal.field()).isEqualTo(field));
    }

    @ParameterizedTest
    @CsvSource({
        "true, https://api.kashier.io, https://fep.kashier.io",
        "false, https://test-api.kashier.io, https://test-fep.kashier.io"
    })
    void theModeChoosesTheHosts(boolean live, String api, String refunds) {
        assertThat(new Kashier().settings(new Settings(Fixtures.SECTION, live)))
                .returns(api, KashierSettings::apiUrl)
                .returns(refunds, KashierSettings::refundUrl);
    }

    private List<Fact> session(String status, Object... changes) {
        gateway.then(200, Map.of("data", order(status, changes)));
        return Findings.facts(ask(OURS).findings());
    }

    private List<Fact> withOrders(Map<String, Object> session, Object... orders) {
        gateway.then(200, Map.of("data", session)).then(200, Map.of("data", List.of(orders)));
        return Findings.facts(ask(OURS).findings());
    }

    private Inquiries.Answer ask(CheckoutKey checkout) {
        return done(outcome(checkout));
    }

    private Outcome<Inquiries.Answer> outcome(CheckoutKey checkout) {
        return new KashierInquiries().ask(account, new Inquiries.Question(checkout, null));
    }

    private static Map<String, Object> order(String status, Object... changes) {
        Map<String, Object> order = Json.object(
                "status", status, "merchantOrderId", "A-7", "orderId", "k-1", "amount", 75.5, "currency", "EGP");
        order.putAll(Json.object(changes));
        return order;
    }

    private static Map<String, Object> step(String operation, String status) {
        return Map.of("operation", operation, "status", status);
    }

    private static Map<String, Object> row(String type, String status, Instant date) {
        return order(status, "type", type, "transactionId", "TX-4", "date", date.toString());
    }
}
