package dev.wasl.paymob;

import static dev.wasl.paymob.Fixtures.CHARGED;
import static dev.wasl.paymob.Fixtures.NOW;
import static dev.wasl.paymob.Fixtures.PRICE;
import static dev.wasl.paymob.Fixtures.REFERENCE;
import static dev.wasl.paymob.Fixtures.child;
import static dev.wasl.paymob.Fixtures.sale;
import static dev.wasl.paymob.Fixtures.settings;
import static dev.wasl.testkit.Findings.facts;
import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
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
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The calls against answers that the simulator never gives. */
class PaymobAnswersTest {
    private static final CheckoutKey CHECKOUT = new CheckoutKey(REFERENCE, false, "5005");

    private final PaymobSettings settings = Fixtures.withoutOwner();
    private final Map<String, Http.Response> answers =
            new HashMap<>(Map.of("tokens", Http.Response.json(201, Map.of("token", "bearer-one"))));
    private final List<String> asked = new ArrayList<>();

    @Test
    void aPaidOrderTakesOneCallAndTheTokenIsKeptForUnderAnHour() {
        give("transaction_inquiry", sale());

        assertThat(done(ask(null)).findings())
                .containsExactly(Finding.of(List.of(REFERENCE, "5005"), List.of(CHARGED)));
        for (int minutes : List.of(49, 59)) {
            done(new PaymobInquiries()
                    .ask(account(NOW.plusSeconds(60L * minutes)), new Inquiries.Question(CHECKOUT, null)));
        }
        assertThat(asked)
                .containsExactly(
                        "tokens", "transaction_inquiry", "transaction_inquiry", "tokens", "transaction_inquiry");
    }

    @Test
    void aRefusedTokenIsRenewedOnceAndNeverQuoted() {
        give("9001", sale("note", "bearer-one"));
        assertThat(new String(done(ask("9001")).evidence(), UTF_8))
                .contains("9001")
                .doesNotContain("bearer-one");
        answers.put("9001", Http.Response.json(401, Map.of("detail", "bearer-one has expired")));

        assertThat(ask("9001")).isInstanceOf(Outcome.Refused.class).asString().doesNotContain("bearer-one");
        assertThat(asked).containsExactly("tokens", "9001", "9001", "tokens", "9001");
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 400, 401, 403, 404, 429, 500})
    void withoutATokenAnInquiryWaits(int status) {
        answers.put("tokens", Http.Response.json(status, Map.of()));
        assertThat(ask(null))
                .isInstanceOf(Outcome.TryLater.class)
                .asString()
                .contains("unauthorized=" + (status / 100 == 4 && status != 404 && status != 429));
    }

    @Test
    void theAccountIsTheProfileIfTheTokenReplyHasOne() {
        assertThat(done(new PaymobInquiries().identify(account(NOW)))).isEmpty();

        give("tokens", Map.of("token", "bearer-one", "profile", Map.of("id", 106, "user", Map.of("id", 77))));
        assertThat(done(new PaymobInquiries().identify(account(NOW)))).contains("106");
    }

    @Test
    void anUnknownTransactionLeadsToTheOrder() {
        assertThat(done(ask("1")).findings()).isEmpty();
        assertThat(asked).containsExactly("tokens", "1", "transaction_inquiry");
    }

    @Test
    void aSuccessBehindADeclineIsFoundAndOtherOrdersAreNot() {
        Map<String, Object> decline = sale("id", 9002, "success", false);
        give("transaction_inquiry", decline);
        answers.put("transactions", Http.Response.json(403, Map.of()));
        assertThat(ask(null)).asString().contains("Refused", "unauthorized=false");
        give("transactions", Map.of("results", List.of(decline)));
        assertThat(found(null)).containsExactly(new Fact.Declined("9002"));

        give(
                "transactions",
                Map.of("results", List.of(sale("id", 9003, "order", Map.of("id", 6006)), decline, sale())));
        assertThat(found(null)).containsExactly(new Fact.Declined("9002"), CHARGED);
    }

    @Test
    void reversalsAreReadFromTheirParent() {
        give("9002", child(9002, 9001, "is_void", 25050));
        give("9001", sale("is_voided", true));
        assertThat(found("9002")).containsExactly(CHARGED, new Fact.RefundedTotal("9001", PRICE));

        give("9001", sale("is_refunded", true));
        assertThat(found("9002")).containsExactly(CHARGED, new Fact.RefundedSome("9001"));
    }

    @Test
    void aCaptureIsTheSameChargeOnEveryPath() {
        Map<String, Object> hold = sale("id", 9000, "is_auth", true, "is_captured", true, "captured_amount", 25050);
        Map<String, Object> capture = child(9001, 9000, "is_capture", 25050);
        give("9000", hold);
        give("transactions", Map.of("results", List.of(hold)));
        assertThatThrownBy(() -> ask("9000")).isInstanceOf(Malformed.class).hasMessageContaining("shows no capture");
        give("9001", capture);
        give("transaction_inquiry", capture);
        give("transactions", Map.of("results", List.of(capture, hold)));

        for (String transaction : Arrays.asList("9000", "9001", null)) {
            assertThat(found(transaction)).containsExactlyInAnyOrder(held("9000", Fact.HoldStatus.CAPTURED), CHARGED);
        }
        assertThat(report().lines()).extracting(Reports.Line::charge).containsExactly("9001");
    }

    @Test
    void aRefundThatShowsOnlyOnTheAuthorisationIsNotMissed() {
        give("9000", sale("id", 9000, "is_auth", true, "is_refunded", true));
        give("9001", child(9001, 9000, "is_capture", 25050));
        assertThat(found("9001")).contains(CHARGED, new Fact.RefundedSome("9001"));

        Map<String, Object> refunded = child(9001, 9000, "is_capture", 25050);
        refunded.put("refunded_amount_cents", 50);
        give("9001", refunded);
        assertThat(found("9001"))
                .contains(new Fact.RefundedTotal("9001", PRICE.withMinor(50)))
                .doesNotContain(new Fact.RefundedSome("9001"));
    }

    @Test
    void aHoldIsOpenUntilItIsVoidedAndCountsOnlyOnOneOfTheAccountsIntegrations() {
        give("9001", sale("is_auth", true));
        assertThat(found("9001")).containsExactly(held("9001", Fact.HoldStatus.OPEN));
        give("9001", sale("is_auth", true, "is_voided", true));
        assertThat(found("9001")).containsExactly(held("9001", Fact.HoldStatus.RELEASED));
        give("9001", sale("is_auth", true, "integration_id", 77));
        assertThat(found("9001")).containsExactly(new Fact.Pending("9001"));
    }

    private static Fact held(String id, Fact.HoldStatus status) {
        return new Fact.Authorized(
                id,
                Money.of(25_050, "EGP"),
                status,
                Instant.parse("2027-07-01T09:00:00Z"),
                Instant.parse("2027-07-15T09:00:00Z"));
    }

    @ParameterizedTest
    @CsvSource({"integration_id, 33, integration 33", "is_live, true, live money"})
    void foreignMoneyIsNeitherChargedNorReported(String field, String value, String message) {
        give("9001", sale(field, value));
        give("transactions", Map.of("results", List.of(sale(field, value))));

        assertThatThrownBy(() -> ask("9001")).isInstanceOf(Malformed.class).hasMessageContaining(message);
        assertThat(report().lines()).isEmpty();
    }

    @Test
    void aVoidIsReportedOnceAndAReleasedHoldNever() {
        give(
                "transactions",
                Map.of(
                        "results",
                        List.of(
                                child(9002, 9001, "is_void", 25050),
                                sale("is_voided", true),
                                child(8002, 8001, "is_void", 25050),
                                sale("id", 8001, "is_auth", true, "is_voided", true))));
        assertThat(report().lines())
                .extracting(line -> line.kind() + " " + line.charge())
                .containsExactly("CHARGE 9001", "REFUND 9001");
    }

    @Test
    void pagingStopsBeforeThePeriodOnlyIfTheListIsNewestFirst() {
        Map<String, Object> old = sale("created_at", "2027-06-02T12:00:00");
        Map<String, Object> older = sale("created_at", "2027-06-01T12:00:00");
        give("transactions", Map.of("next", "more", "results", List.of(old, older)));
        assertThat(report().next()).isNull();
        give("transactions", Map.of("next", "more", "results", List.of(older, old)));
        assertThat(report().next()).isEqualTo("2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | {"id":2,"success":true}                                | SUCCEEDED
            200 | {"id":2,"success":false,"pending":true}                | PENDING
            200 | {"id":2,"success":false,"pending":false}               | Refused
            200 | {"success":false,"pending":false,"error_occured":true} | Unknown
            200 | {}                                                     | Unknown
            200 | <html>                                                 | Unknown
            400 | {"message":"too much"}                                 | Refused
            429 | {}                                                     | TryLater
            502 | {}                                                     | Unknown
            """)
    void aRefundIsRefusedOnlyWhenThatIsCertain(int status, String body, String expected) {
        answers.put("refund", new Http.Response(status, Map.of(), body.getBytes(UTF_8)));

        assertThat(new PaymobRefunds().refund(account(NOW), new Refunds.Request("re_1", "9001", PRICE, CHECKOUT)))
                .asString()
                .contains(expected);
        assertThat(asked).containsExactly("refund");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            404 | <html>Not found</html>
            404 | ''
            404 | {}
            404 | {"message":"Not Found"}
            200 | ''
            200 | []
            200 | {"detail":"Not found."}
            200 | {"id":1,"success":false,"order":{"id":2}}
            200 | {"id":9001,"success":"maybe","order":{"id":5005}}
            """)
    void anotherAnswerThanPaymobsOwnIsNeverDone(int status, String body) {
        Http.Response odd = new Http.Response(status, Map.of(), body.getBytes(UTF_8));
        answers.put("9001", odd);
        assertNotDone(() -> ask("9001"));
        answers.put("transaction_inquiry", odd);
        assertNotDone(() -> ask(null));
        give("transaction_inquiry", sale("success", false));
        answers.put("transactions", odd);
        assertNotDone(() -> ask(null));
        answers.put("tokens", odd);
        assertNotDone(() -> new PaymobInquiries().checkCredentials(account(NOW)));
    }

    @Test
    void aCallbackIsAHintUntilPaymobHasNamedItsOwner() {
        assertThat(heard(5005, 77)).isInstanceOf(Fact.Hint.class);
        assertThat(heard(5005, 77)).isInstanceOf(Fact.Hint.class);

        give("tokens", Map.of("token", "bearer-one", "profile", Map.of("id", 88, "user", Map.of("id", 77))));
        done(new PaymobInquiries().checkCredentials(account(NOW)));
        assertThat(heard(5005, 77)).isEqualTo(CHARGED);
        assertThat(List.of(heard(500, 577), heard(50057, 7), heard(5005, 88))).hasOnlyElementsOfType(Fact.Hint.class);
    }

    @Test
    void digitsThatTwoOwnersFitProveNothing() {
        for (int owner : List.of(77, 577)) {
            give("9001", sale("owner", owner));
            done(ask("9001"));
        }
        assertThat(List.of(heard(5005, 77), heard(500, 577))).hasOnlyElementsOfType(Fact.Hint.class);
        assertThat(heard(5006, 77)).isEqualTo(CHARGED);
    }

    @Test
    void anotherOrdersTransactionDoesNotAnswerForTheCheckout() {
        give("8001", sale("id", 8001, "order", Map.of("id", 6006)));
        give("transaction_inquiry", sale());
        assertThat(done(ask("8001")).findings())
                .extracting(Finding::references)
                .containsExactly(List.of("6006"), List.of(REFERENCE, "5005"));
    }

    @Test
    void anOddRowIsReportedAndStopsNoOther() {
        give(
                "transactions",
                Map.of(
                        "results",
                        List.of(
                                sale("id", 1, "amount_cents", "1.5"),
                                sale(),
                                sale("id", 2, "created_at", List.of()),
                                sale("id", 3, "currency", "?"),
                                "text")));
        assertThat(report().lines())
                .allMatch(line -> line.at().equals(NOW))
                .extracting(line -> line.charge() + " " + line.amount().minor())
                .containsExactly("1 0", "9001 25050", "2 25050", "3 0", "unreadable-" + NOW + " 0");
    }

    @Test
    void omanTakesRoundAmountsAndOmanNetComesWithTheCard() {
        PaymobSettings oman =
                settings("region", "oman", "integrations", Json.object("omannet", 33, "card", 11, "apple_pay", 44));
        Checkouts.Request usual = PaymobSimulatorTest.request(REFERENCE);
        LongFunction<Checkouts.Purchase> purchase = minor -> new Checkouts.Purchase(
                "A-1", Money.of(minor, "OMR"), usual.purchase().customer(), null, "omannet", "en");
        assertThatThrownBy(() -> new PaymobCheckouts().offer(oman, purchase.apply(1234)))
                .hasMessageStartingWith("amount ");

        List<Json> sent = new ArrayList<>();
        Http http = request -> {
            sent.addAll(Json.parse(request.body()).get("payment_methods").list());
            return Http.Response.json(500, Map.of());
        };
        new PaymobCheckouts()
                .open(
                        new Account<>(oman, http, Clock.fixed(NOW, ZoneOffset.UTC)),
                        new Checkouts.Request(
                                REFERENCE, purchase.apply(1230), NOW, usual.returnUrl(), usual.noticeUrl()));
        assertThat(sent).map(Json::integer).containsExactlyInAnyOrder(33L, 11L);
    }

    private Fact heard(long order, long owner) {
        Map<String, Object> sale = sale("order", Map.of("id", order), "owner", owner);
        return facts(PaymobNotices.read(Fixtures.callback("TRANSACTION", sale, Fixtures.hmac(sale)), settings)
                        .findings())
                .get(0);
    }

    private static void assertNotDone(Supplier<Outcome<?>> call) {
        try {
            assertThat(call.get()).isNotInstanceOf(Outcome.Done.class);
        } catch (Malformed e) {
            assertThat(e).message().isNotBlank();
        }
    }

    private void give(String lastSegment, Object body) {
        answers.put(lastSegment, Http.Response.json(200, body));
    }

    private List<Fact> found(String transactionId) {
        return facts(done(ask(transactionId)).findings());
    }

    private Outcome<Inquiries.Answer> ask(String transactionId) {
        return new PaymobInquiries().ask(account(NOW), new Inquiries.Question(CHECKOUT, transactionId));
    }

    private Reports.Page report() {
        return done(new PaymobReports().page(account(NOW), new Reports.Request(NOW, NOW.plusSeconds(60), null)));
    }

    private Account<PaymobSettings> account(Instant now) {
        Http http = request -> {
            String lastSegment = request.url().getPath().replaceAll(".*/", "");
            asked.add(lastSegment);
            return answers.getOrDefault(lastSegment, Http.Response.json(404, Map.of("detail", "Not found.")));
        };
        return new Account<>(settings, http, Clock.fixed(now, ZoneOffset.UTC));
    }
}
