package dev.wasl.fawry;

import static dev.wasl.fawry.Fixtures.NOW;
import static dev.wasl.fawry.Fixtures.PRICE;
import static dev.wasl.fawry.Fixtures.REFERENCE;
import static dev.wasl.fawry.Fixtures.account;
import static dev.wasl.fawry.Fixtures.charged;
import static dev.wasl.fawry.Fixtures.order;
import static dev.wasl.fawry.Fixtures.request;
import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The calls against answers that the simulator never gives. */
class FawryAnswersTest {
    private static final CheckoutKey TRACKED = new CheckoutKey("142", true, null);
    private static final Inquiries.Question QUESTION = new Inquiries.Question(TRACKED, null);

    @Test
    void aStatusIsBelievedForAnyReferenceAndKeepsTheChargesId() {
        assertThat(done(ask(order("merchantRefNumber", 142, "fawryRefNumber", "/5000")))
                        .findings())
                .containsExactly(Finding.of("142", charged(NOW)));
    }

    @Test
    void aStatusOfAnotherOrderOrOfUnknownMeaningIsNotBelieved() {
        assertThatThrownBy(() -> ask(order())).isInstanceOf(Malformed.class).hasMessageContaining("another order");
        assertThatThrownBy(() -> ask(order("merchantRefNumber", "142", "orderStatus", "SHIPPED")))
                .isInstanceOf(Malformed.class)
                .hasMessageContaining("SHIPPED");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            status    | 200 | {"statusCode":9938}                              | findings=[]
            status    | 400 | {"code":"9938"}                                  | findings=[]
            status    | 404 | <html>                                           | Refused
            status    | 404 | {"description":"No such call"}                   | unauthorized=false
            status    | 404 | ''                                               | Refused
            status    | 500 | {"statusCode":9938}                              | Unknown
            check     | 404 | <html>                                           | Refused
            check     | 200 | {"statusCode":9938}                              | Done
            check     | 200 | {"statusCode":9901}                              | unauthorized=true
            check     | 400 | {"code":"9946"}                                  | unauthorized=true
            refund    | 200 | {"statusCode":9946}                              | unauthorized=true
            refund    | 200 | {"statusCode":9954}                              | unauthorized=false
            cancel    | 401 | {}                                               | unauthorized=true
            cancel    | 403 | {"code":"9984"}                                  | unauthorized=false
            cancel    | 200 | <html>                                           | Unknown
            status    | 404 | {"code":9901}                                    | Refused
            status    | 200 | {"statusCode":"9946"}                            | Refused
            status    | 503 | {}                                               | Unknown
            refund    | 200 | {"statusCode":"200"}                             | SUCCEEDED
            refund    | 200 | {"statusCode":9935}                              | Refused
            refund    | 200 | {"statusCode":9903}                              | Unknown
            refund    | 200 | {"statusCode":99901}                             | Unknown
            refund    | 200 | {}                                               | Unknown
            refund    | 200 | <html>                                           | Unknown
            refund    | 400 | {"code":"99901"}                                 | Unknown
            refund    | 400 | {"code":"9935"}                                  | Refused
            refund    | 403 | <html>                                           | Refused
            refund    | 429 | {}                                               | TryLater
            refund    | 500 | {"statusCode":9935}                              | Unknown
            reference | 200 | {"referenceNumber":5000,"statusCode":200}        | code=5000
            reference | 200 | {"statusCode":9910}                              | Refused
            hosted    | 200 | http://127.0.0.1:1/pay?id=1                      | url=http://127.0.0.1:1/pay?id=1
            hosted    | 200 | {"statusCode":9946}                              | Refused
            cancel    | 200 | {"statusCode":9984}                              | Refused
            """)
    void anAnswerIsReadFromItsStatusAndItsCode(String call, int status, String body, String expected) {
        Account<FawrySettings> account = account(request -> new Http.Response(status, Map.of(), body.getBytes(UTF_8)));
        Outcome<?> outcome = switch (call) {
            case "status" -> new FawryInquiries().ask(account, QUESTION);
            case "check" -> new FawryInquiries().checkCredentials(account);
            case "refund" -> new FawryRefunds().refund(account, new Refunds.Request("re_1", "5000", PRICE, TRACKED));
            case "cancel" -> new FawryCancellations().cancel(account, new CheckoutKey(REFERENCE, false, "5000"));
            default -> new FawryCheckouts().open(account, request(call));
        };
        assertThat(outcome).asString().contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            reference | {"statusCode":200}
            reference | {"referenceNumber":"5000","merchantRefNumber":"another"}
            hosted    | <html>
            hosted    | javascript:void
            """)
    void aCheckoutNeedsItsOwnCodeOrALink(String method, String body) {
        Account<FawrySettings> account = account(request -> new Http.Response(200, Map.of(), body.getBytes(UTF_8)));
        assertThatThrownBy(() -> new FawryCheckouts().open(account, request(method)))
                .isInstanceOf(Malformed.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<html>", "{}", "[]", "{\"statusCode\":200}"})
    void aSuccessThatShowsNoOrderIsNoAnswer(String body) {
        Account<FawrySettings> account = account(request -> new Http.Response(200, Map.of(), body.getBytes(UTF_8)));
        assertThatThrownBy(() -> new FawryInquiries().ask(account, QUESTION)).isInstanceOf(Malformed.class);
        assertThatThrownBy(() -> new FawryInquiries().checkCredentials(account)).isInstanceOf(Malformed.class);
    }

    @Test
    void deliveryConfirmsOnlyTheChargeThatIsBooked() {
        Fact.Charged booked = new Fact.Charged("5000", PRICE);
        assertThat(delivered(booked)).containsExactly(Finding.of("142", booked));
        assertThat(delivered(new Fact.Charged("5001", PRICE)))
                .containsExactly(Finding.of("142", new Fact.Pending("5000")));
        assertThatThrownBy(() -> delivered(new Fact.Charged("5000", PRICE.withMinor(1))))
                .isInstanceOf(Malformed.class);
    }

    @Test
    void aStatusThatIsSignedOtherwiseIsNoticedAndStillBelieved() {
        Map<String, Object> signed = Recipe.NOTIFICATION.signed(order("merchantRefNumber", "142"), Fixtures.KEY);
        assertThat(new FawryOrder(Json.parse(Json.write(signed))).contradictsSignature(Fixtures.KEY))
                .isFalse();

        signed.put("messageSignature", "00");
        assertThat(new FawryOrder(Json.parse(Json.write(signed))).contradictsSignature(Fixtures.KEY))
                .isTrue();
        assertThat(done(ask(signed)).findings()).containsExactly(Finding.of("142", charged(NOW)));
    }

    @Test
    void aLongDescriptionIsCut() {
        Checkouts.Request usual = request(null);
        Checkouts.Purchase purchase =
                new Checkouts.Purchase("A-1", PRICE, usual.purchase().customer(), "ش".repeat(1000), null, "ar");
        Account<FawrySettings> account = account(request -> {
            assertThat(Json.parse(request.body()).get("description").text()).hasSize(265);
            return Http.Response.json(200, Map.of("referenceNumber", 5000));
        });
        done(new FawryCheckouts()
                .open(account, new Checkouts.Request(REFERENCE, purchase, NOW, usual.returnUrl(), usual.noticeUrl())));
    }

    private static List<Finding> delivered(Fact.Charged booked) {
        Map<String, Object> order = order("merchantRefNumber", "142", "orderStatus", "DELIVERED");
        return done(new FawryInquiries()
                        .ask(
                                account(request -> Http.Response.json(200, order)),
                                new Inquiries.Question(TRACKED, "5000", List.of(booked))))
                .findings();
    }

    private static Outcome<Inquiries.Answer> ask(Map<String, Object> answer) {
        return new FawryInquiries().ask(account(request -> Http.Response.json(200, answer)), QUESTION);
    }
}
