package dev.wasl.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.simulator.Transaction;
import dev.wasl.testkit.Outcomes;
import dev.wasl.testkit.SimulatedGateway;
import dev.wasl.testkit.TestAccount;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * One plugin's readers of its gateway's answers. The calls of a payment's life are recorded at the simulator. An input
 * replaces one answer: its first byte says which, its second chooses the status, and the rest is the body.
 */
final class AnswerTarget<S> implements Target {
    private static final List<Integer> STATUSES =
            List.of(200, 201, 202, 204, 302, 400, 401, 402, 403, 404, 409, 422, 429, 500);
    /** The host's time limit would end a call that never stops asking. */
    private static final int MAX_REQUESTS = 50;

    private static final URI SHOP = URI.create(TestAccount.BASE_URL);

    /** @param answers those to all the requests of its call */
    private record Exchange<S>(
            Function<Account<S>, Outcome<?>> call, String request, Map<String, Http.Response> answers) {}

    private final Provider<S> provider;
    private final SimulatedGateway<S> gateway;
    private final Map<String, ?> settings;
    private final List<Exchange<S>> exchanges = new ArrayList<>();

    AnswerTarget(Provider<S> provider) {
        this.provider = provider;
        this.gateway = new SimulatedGateway<>(provider);
        this.settings = provider.simulator().orElseThrow().settings("5eed0f0ne5imulated4cc0unt");
        String currency = Map.of("paypal", "USD", "zarinpal", "IRR").getOrDefault(provider.id(), "EGP");
        Checkouts.Purchase purchase = new Checkouts.Purchase(
                "A-1",
                Money.of(9_000_000, currency),
                new Checkouts.Customer("Test Payer", "payer@example.com", "+201001234567"),
                null,
                null,
                "en");
        Checkouts.Request request = gateway.request(purchase);
        record(account -> provider.checkouts().orElseThrow().open(account, request));
        provider.inquiries().ifPresent(inquiries -> {
            record(inquiries::checkCredentials);
            record(inquiries::identify);
        });
        recordRefund(pay(purchase), purchase.amount());
        provider.holds().ifPresent(holds -> {
            recordEnd(pay(purchase.withHold(true)), purchase.amount(), holds::capture);
            recordEnd(pay(purchase.withHold(true)), purchase.amount(), holds::release);
        });
        provider.cancellations().ifPresent(cancellations -> {
            CheckoutKey unpaid = gateway.open(purchase).key();
            record(account -> cancellations.cancel(account, unpaid));
        });
        provider.savedCards()
                .filter(cards -> cards.savesAtCheckout(gateway.account().settings()))
                .ifPresent(cards -> recordCard(cards, purchase));
        provider.reports()
                .ifPresent(reports -> record(account -> reports.page(
                        account,
                        new Reports.Request(
                                SimulatedGateway.NOW.minusSeconds(60), SimulatedGateway.NOW.plusSeconds(60), null))));
    }

    private CheckoutKey pay(Checkouts.Purchase purchase) {
        SimulatedGateway.Opened opened = gateway.open(purchase);
        CheckoutKey key = opened.key();
        gateway.till().attempt(opened.sale(), Transaction.Status.SUCCEEDED);
        recordInquiry(key, purchase.amount());
        found(key, Fact.Approved.class).ifPresent(approval -> {
            record(account -> provider.confirmations()
                    .orElseThrow()
                    .confirm(
                            account,
                            new Confirmations.Request(
                                    "cnf_" + opened.sale(), approval.id(), purchase.amount(), key, purchase.hold())));
            recordInquiry(key, purchase.amount());
        });
        return key;
    }

    private void recordRefund(CheckoutKey key, Money paid) {
        String charge = found(key, Fact.Charged.class).orElseThrow().id();
        provider.refunds()
                .ifPresent(refunds -> record(account -> refunds.refund(
                        account,
                        new Refunds.Request("re_1", charge, paid.withMinor(paid.minor() / 3), key, SHOP, paid))));
        recordInquiry(key, paid);
    }

    private void recordEnd(CheckoutKey key, Money held, BiFunction<Account<S>, Holds.Request, Outcome<?>> end) {
        String hold = found(key, Fact.Authorized.class).orElseThrow().id();
        record(account -> end.apply(account, new Holds.Request("end_" + hold, hold, held, held, key, SHOP)));
        recordInquiry(key, held);
    }

    private void recordCard(SavedCards<S> cards, Checkouts.Purchase purchase) {
        CheckoutKey key = pay(new Checkouts.Purchase(
                "A-2", purchase.amount(), purchase.customer().withId("c1"), null, null, "en", true));
        String charge = found(key, Fact.Charged.class).orElseThrow().id();
        record(account -> cards.find(account, key, charge));
        Secret token = Outcomes.done(cards.find(gateway.account(), key, charge))
                .orElseThrow()
                .token();
        record(account -> cards.charge(account, new SavedCards.Request("W01CARD", purchase, token, null, SHOP)));
    }

    private void recordInquiry(CheckoutKey key, Money amount) {
        record(account ->
                provider.inquiries().orElseThrow().ask(account, new Inquiries.Question(key, null, List.of(), amount)));
    }

    private <F extends Fact> Optional<F> found(CheckoutKey key, Class<F> kind) {
        return gateway.ask(key, null).stream()
                .flatMap(finding -> finding.facts().stream())
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst();
    }

    private void record(Function<Account<S>, Outcome<?>> call) {
        Map<String, Http.Response> answers = new LinkedHashMap<>();
        Outcomes.done(
                call.apply(account(request -> answers.computeIfAbsent(nameOf(request), any -> gateway.send(request)))));
        answers.keySet().forEach(request -> exchanges.add(new Exchange<>(call, request, answers)));
    }

    /** With new settings, which hold no access token, so that a call always makes the same requests. */
    private Account<S> account(Http http) {
        return new Account<>(
                new TestAccount<>(provider, settings).settings(),
                http,
                gateway.account().clock());
    }

    private static String nameOf(Http.Request request) {
        return request.method() + " " + request.url() + " " + new String(request.body(), UTF_8);
    }

    @Override
    public List<byte[]> seeds() {
        return IntStream.range(0, exchanges.size())
                .mapToObj(i -> {
                    Http.Response answer =
                            exchanges.get(i).answers().get(exchanges.get(i).request());
                    return ArrayUtils.insert(0, answer.body(), (byte) i, (byte) STATUSES.indexOf(answer.status()));
                })
                .toList();
    }

    @Override
    public boolean take(byte[] input) {
        if (input.length < 2) {
            return false;
        }
        Exchange<S> exchange = exchanges.get((input[0] & 0xff) % exchanges.size());
        Map<String, Http.Response> answers = new HashMap<>(exchange.answers());
        answers.put(
                exchange.request(),
                new Http.Response(
                        STATUSES.get((input[1] & 0xff) % STATUSES.size()),
                        Map.of(),
                        Arrays.copyOfRange(input, 2, input.length)));
        AtomicInteger requests = new AtomicInteger();
        Http recording = request -> Optional.ofNullable(answers.get(nameOf(request)))
                .filter(answer -> requests.incrementAndGet() <= MAX_REQUESTS)
                .orElseThrow(() -> new Http.NoAnswer("not recorded", true));
        try {
            if (exchange.call().apply(account(recording)) instanceof Outcome.Done<?> done) {
                Object read = done.value() instanceof Confirmations.Receipt receipt ? receipt.answer() : done.value();
                if (read instanceof Inquiries.Answer answer) {
                    Target.store(answer.findings());
                }
                return true;
            }
            return false;
        } catch (Malformed | Http.NoAnswer unknown) {
            return false;
        }
    }
}
