package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Form;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A small gateway whose notices are forms with four signed values. It is sound but for the fault it is given. */
public final class FaultyGateway implements Provider<Secret> {
    enum Fault {
        NONE,
        NEVER_COMPARES_THE_SIGNATURE,
        ACCEPTS_A_MISSING_SIGNATURE,
        TRUSTS_AN_UNSIGNED_REFERENCE,
        SIGNS_WITHOUT_SEPARATORS,
        TAKES_PIASTRES_FOR_POUNDS,
        THROWS_ON_A_BAD_NUMBER,
        STORES_THE_CARD_TOKEN,
        INQUIRES_UNDER_ANOTHER_ID,
        BELIEVES_ANY_404,
        BELIEVES_ANY_200,
        RESENDS_A_LOST_REFUND,
        CALLS_A_LOST_REFUND_REFUSED
    }

    private final Fault fault;

    public FaultyGateway() {
        this(Fault.NONE);
    }

    FaultyGateway(Fault fault) {
        this.fault = fault;
    }

    @Override
    public String id() {
        return "faulty";
    }

    @Override
    public Secret settings(Settings settings) {
        settings.baseUrl(TestAccount.BASE_URL);
        return settings.signingSecrets("key").get(0);
    }

    @Override
    public Signature signature(Notice notice) {
        Map<String, String> fields = fields(notice.body());
        if (fault == Fault.NEVER_COMPARES_THE_SIGNATURE
                || (fault == Fault.ACCEPTS_A_MISSING_SIGNATURE && notice.query().isEmpty())) {
            return new AlwaysGood("");
        }
        return Signature.hmac("HmacSHA256", signedText(fields), List.of(notice.parameter("hmac")));
    }

    @Override
    public Reading read(Notice notice, Secret key) {
        Map<String, String> fields = fields(notice.body());
        Reading reading = Reading.of(finding(fields));
        fields.remove("token");
        return fault == Fault.STORES_THE_CARD_TOKEN
                ? reading
                : reading.storing(Form.encode(fields).getBytes(UTF_8));
    }

    @Override
    public Optional<Inquiries<Secret>> inquiries() {
        return Optional.of(new Inquiries<>() {
            @Override
            public Outcome<Answer> ask(Account<Secret> account, Question question) {
                Http.Response response =
                        call(account, "/?order=" + question.checkout().reference());
                if (response.status() == 404
                        && (fault == Fault.BELIEVES_ANY_404 || response.json().is("no order"))) {
                    return new Outcome.Done<>(Answer.nothing());
                }
                Map<String, String> fields = fields(response.body());
                fields.compute("id", (name, id) -> fault == Fault.INQUIRES_UNDER_ANOTHER_ID ? "txn-" + id : id);
                return new Outcome.Done<>(new Answer(List.of(finding(fields)), response.body()));
            }

            @Override
            public Outcome<?> checkCredentials(Account<Secret> account) {
                return call(account, "/?ping")
                        .outcome()
                        .then(response -> fault == Fault.BELIEVES_ANY_200
                                        || response.json().is("no order")
                                ? new Outcome.Done<>(response)
                                : new Outcome.Unknown<>("not the gateway's answer"));
            }
        });
    }

    @Override
    public Optional<Refunds<Secret>> refunds() {
        return Optional.of((account, request) -> {
            String path = "/?order=" + request.checkout().reference() + "&refund="
                    + request.amount().minor();
            Http.Response response = call(account, path);
            if (response.status() == 502 && fault == Fault.RESENDS_A_LOST_REFUND) {
                call(account, path);
            }
            if (response.status() == 502 && fault == Fault.CALLS_A_LOST_REFUND_REFUSED) {
                return new Outcome.Refused<>("bad gateway");
            }
            return response.outcome()
                    .map(done -> new Refunds.Receipt(
                            Fact.RefundStatus.SUCCEEDED, done.json().text()));
        });
    }

    @Override
    public Optional<Simulator<Secret>> simulator() {
        return Optional.of(new Simulator<>() {
            @Override
            public Map<String, Object> settings(String seed) {
                return Map.of("key", seed);
            }

            @Override
            public Http.Response answer(Secret key, Till till, Http.Request request) {
                Map<String, String> query = Form.decode(request.url().getRawQuery());
                if (!key.reveal().equals(request.headers().get("authorization"))) {
                    return Http.Response.json(401, "wrong key");
                }
                Sale sale = till.find(query.getOrDefault("order", "")).orElse(null);
                if (sale == null) {
                    return Http.Response.json(query.containsKey("ping") ? 200 : 404, "no order");
                }
                if (!query.containsKey("refund")) {
                    return new Http.Response(
                            200, Map.of(), Form.encode(wire(sale)).getBytes(UTF_8));
                }
                return till.refund(sale.number(), Long.parseLong(query.get("refund")), null)
                        .map(refund -> Http.Response.json(200, refund.number()))
                        .orElse(Http.Response.json(400, "too much"));
            }

            @Override
            public List<Notice> notices(Secret key, Sale sale, Transaction cause, Instant now) {
                return List.of(sign(wire(sale), key));
            }

            @Override
            public String chargeId(Sale sale) {
                return Long.toString(sale.number());
            }
        });
    }

    Notice sign(Map<String, String> fields, Secret key) {
        String query = "hmac=" + Signature.hmacOf("HmacSHA256", key, signedText(fields));
        return new Notice(Map.of(), query, Form.encode(fields).getBytes(UTF_8), SimulatedGateway.NOW);
    }

    private static Map<String, String> wire(Sale sale) {
        return Map.of(
                "id", Long.toString(sale.number()),
                "order", sale.reference(),
                "note", sale.reference(),
                "paid", sale.charge().isPresent() ? Long.toString(sale.amount().minor()) : "0",
                "refunded", Long.toString(sale.refunded().minor()));
    }

    private byte[] signedText(Map<String, String> fields) {
        return Stream.of("id", "paid", "refunded", "order")
                .map(name -> field(fields, name))
                .collect(Collectors.joining(fault == Fault.SIGNS_WITHOUT_SEPARATORS ? "" : "|"))
                .getBytes(UTF_8);
    }

    private Finding finding(Map<String, String> fields) {
        String id = field(fields, "id");
        String reference = field(fields, fault == Fault.TRUSTS_AN_UNSIGNED_REFERENCE ? "note" : "order");
        Money paid = money(field(fields, "paid"));
        return paid.minor() == 0
                ? Finding.of(reference, new Fact.Pending(id))
                : Finding.of(
                        reference,
                        new Fact.Charged(id, paid),
                        new Fact.RefundedTotal(id, money(field(fields, "refunded"))));
    }

    private Money money(String piastres) {
        if (fault != Fault.THROWS_ON_A_BAD_NUMBER && !piastres.matches("\\d{1,12}")) {
            throw new Malformed("an amount is not a number");
        }
        return fault == Fault.TAKES_PIASTRES_FOR_POUNDS
                ? Money.ofMajor(new BigDecimal(piastres), "EGP")
                : Money.of(Long.parseLong(piastres), "EGP");
    }

    private static Http.Response call(Account<Secret> account, String path) {
        return account.http()
                .send(Http.Request.of("POST", TestAccount.BASE_URL + path)
                        .header("Authorization", account.settings().reveal()));
    }

    private static Map<String, String> fields(byte[] form) {
        return Form.decode(new String(form, UTF_8));
    }

    private static String field(Map<String, String> fields, String name) {
        return Optional.ofNullable(fields.get(name)).orElseThrow(() -> new Malformed(name + " is missing"));
    }

    private record AlwaysGood(String signedText) implements Signature {
        @Override
        public boolean isMadeWith(Secret key) {
            return true;
        }
    }
}
