package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One account at a plugin's simulator, at a time that stands still. Play the payer through the {@link #till}, which counts from 5000. */
public final class SimulatedGateway<S> implements Http {
    public static final Instant NOW = Instant.parse("2027-01-10T12:00:00Z");
    static final Clock CLOCK = Clock.fixed(NOW, ZoneOffset.UTC);
    private static final long FIRST_NUMBER = 5000;

    private final Provider<S> provider;
    private final Simulator<S> simulator;
    private final TestAccount<S> merchant;
    private final Till till;
    private final List<Notice> notices = new ArrayList<>();
    private final Traffic traffic = new Traffic();
    private BiFunction<Response, Boolean, Response> filter = (answer, changed) -> answer;
    private boolean announced;
    private int references;

    public SimulatedGateway(Provider<S> provider) {
        this(provider, Map.of());
    }

    /** With some of the simulator's settings replaced. */
    SimulatedGateway(Provider<S> provider, Map<String, ?> overrides) {
        this.provider = provider;
        this.simulator = provider.simulator().orElseThrow();
        Map<String, Object> values = new LinkedHashMap<>(simulator.settings("5eed0f0ne5imulated4cc0unt"));
        values.putAll(overrides);
        this.merchant = new TestAccount<>(provider, values).verifyingWith(this::answer);
        this.till = new Till(CLOCK, FIRST_NUMBER, TestAccount.BASE_URL + "/checkout/", this::announce);
    }

    public Till till() {
        return till;
    }

    public Account<S> account() {
        return new Account<>(merchant.settings(), this, CLOCK);
    }

    /** All that the gateway has sent, oldest first. */
    public List<Notice> notices() {
        return List.copyOf(notices);
    }

    /** What those notices say. One that does not verify fails the test. */
    public List<Finding> heard() {
        return notices.stream()
                .flatMap(notice -> storable(notice, merchant.receive(notice)).stream())
                .toList();
    }

    /** A request under a new reference, which lasts as long as the plugin's offer says is usual. */
    public Checkouts.Request request(Checkouts.Purchase purchase) {
        Checkouts.Offer offer = provider.checkouts().orElseThrow().offer(merchant.settings(), purchase);
        assertThat(offer.usual()).as("the checkout's usual life").isBetween(offer.shortest(), offer.longest());
        return new Checkouts.Request(
                nextReference(),
                new Checkouts.Purchase(
                        purchase.order(),
                        purchase.amount(),
                        purchase.customer(),
                        purchase.description(),
                        offer.method(),
                        purchase.language(),
                        purchase.save(),
                        purchase.hold()),
                NOW.plus(offer.usual()),
                URI.create(TestAccount.BASE_URL + "/pay/token"),
                URI.create(TestAccount.BASE_URL + "/webhooks/" + provider.id()));
    }

    /** Opens a checkout through the plugin, or if the plugin makes none, as the merchant's own code would. */
    public Opened open(Checkouts.Purchase purchase) {
        if (provider.checkouts().isEmpty()) {
            Sale sale = till.open(nextReference(), purchase.amount(), NOW.plusSeconds(3600), null, Map.of())
                    .orElseThrow();
            return new Opened(new CheckoutKey(sale.reference(), true, null), List.of(), sale.number());
        }
        int before = till.sales().size();
        Checkouts.Request request = request(purchase);
        Checkouts.Checkout checkout =
                Outcomes.done(provider.checkouts().orElseThrow().open(account(), request));
        Checkouts.Action shown = show(request, checkout.action());
        if (till.sales().size() == before && shown instanceof Checkouts.Action.FormPost form) {
            send(Request.of("POST", form.url().toString()).form(form.fields()));
        }
        assertThat(till.sales()).as("the gateway's sales").hasSize(before + 1);
        return new Opened(
                new CheckoutKey(request.reference(), false, checkout.gatewayId()),
                checkout.references(),
                till.sales().get(before).number());
    }

    /** Asks as the host does, with the amount of the checkout's sale if the till has one. */
    public List<Finding> ask(CheckoutKey checkout, @Nullable String transactionId) {
        Money amount = till.find(checkout.reference()).map(Sale::amount).orElse(null);
        return Outcomes.done(ask(new Inquiries.Question(checkout, transactionId, List.of(), amount)));
    }

    @Override
    public Response send(Request request) {
        List<Sale> before = till.sales();
        Response answer = answer(request);
        return filter.apply(answer, !till.sales().equals(before));
    }

    Outcome<List<Finding>> ask(Inquiries.Question question) {
        List<Sale> before = till.sales();
        Outcome<Inquiries.Answer> outcome =
                Outcomes.caught(() -> provider.inquiries().orElseThrow().ask(account(), question));
        assertThat(till.sales())
                .withFailMessage("an inquiry changed something at the gateway")
                .isEqualTo(before);
        return outcome.map(answer -> storable("an inquiry's evidence", answer));
    }

    /** The answer's findings. It fails the test if the evidence must not be stored. */
    List<Finding> storable(String what, Inquiries.Answer answer) {
        merchant.assertNoSecretIn(what, new String(answer.evidence(), UTF_8));
        traffic.assertNoTokenIn(what, answer.evidence(), answer.findings());
        return answer.findings();
    }

    /** The same for a notice. */
    List<Finding> storable(Notice notice, Reading reading) {
        String stored = new String(requireNonNullElse(reading.redactedBody(), notice.body()), UTF_8);
        traffic.assertNoTokenIn("a stored notice", masked(stored), reading.findings());
        return reading.findings();
    }

    /** As the host stores it: without the account's own secrets. */
    byte[] masked(String text) {
        String masked = text;
        for (Secret secret : merchant.usage().secrets()) {
            masked = masked.replace(secret.reveal(), Secret.MASK);
        }
        return masked.getBytes(UTF_8);
    }

    /** Makes a call whose answers pass through a filter, which is also told whether the request changed the till. */
    <T> T filtering(BiFunction<Response, Boolean, Response> answers, Supplier<T> call) {
        filter = answers;
        try {
            return call.get();
        } finally {
            filter = (answer, changed) -> answer;
        }
    }

    /** Whether the gateway sent a notice about the till's latest change. */
    boolean announcedLastChange() {
        return announced;
    }

    Traffic traffic() {
        return traffic;
    }

    /** Another account at the same gateway. */
    TestAccount<S> stranger() {
        return new TestAccount<>(provider, simulator.settings("5eed0fan0ther4cc0unt"));
    }

    TestAccount<S> merchant() {
        return merchant;
    }

    private Response answer(Request request) {
        assertThat(request.url().toString()).as("base_url replaces every host").startsWith(TestAccount.BASE_URL + "/");
        Response answer = simulator.answer(merchant.settings(), till, request);
        traffic.add(request, answer);
        return answer;
    }

    private void announce(Sale sale, @Nullable Transaction cause) {
        List<Notice> sent = simulator.notices(merchant.settings(), sale, cause, NOW);
        assertThat(sent.isEmpty() || provider.sendsNotices())
                .withFailMessage("the simulator sends notices, and sendsNotices() is false")
                .isTrue();
        sent.forEach(traffic::add);
        notices.addAll(sent);
        announced = !sent.isEmpty();
    }

    /** The action as the payer gets it. The stored one is kept for good, so a form's personal details come later. */
    private Checkouts.Action show(Checkouts.Request request, Checkouts.Action stored) {
        merchant.assertNoSecretIn("the checkout's action", stored);
        if (!(stored instanceof Checkouts.Action.FormPost || stored instanceof Checkouts.Action.Widget)) {
            return stored;
        }
        Checkouts.Customer payer = request.purchase().customer();
        assertThat(Stream.of(payer.name(), payer.email(), payer.phone())
                        .filter(detail -> detail != null && stored.toString().contains(detail)))
                .as("the payer's details in the stored action; add them in prepare")
                .isEmpty();
        Checkouts.Action shown = provider.checkouts().orElseThrow().prepare(merchant.settings(), request, stored, NOW);
        assertThat(shown).as("the prepared action").hasSameClassAs(stored);
        merchant.assertNoSecretIn("the page that the payer sees", shown);
        return shown;
    }

    private String nextReference() {
        return "W01JK7TESTKT%015d".formatted(++references);
    }

    /**
     * An open checkout.
     *
     * @param references the gateway's names for it
     * @param sale its number in the till
     */
    public record Opened(CheckoutKey key, List<String> references, long sale) {}
}
