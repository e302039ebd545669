package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One account at a plugin's simulator, at a time that stands still. Play the payer through the {@link #till}, which counts from 5000. */
public final class SimulatedGateway<S> implements Http {
    public static final Instant NOW = Instant.parse("2027-01-10T12:00:00Z");
    private static final Clock CLOCK = Clock.fixed(NOW, ZoneOffset.UTC);
    private static final long FIRST_NUMBER = 5000;

    private final Provider<S> provider;
    private final Simulator<S> simulator;
    private final TestAccount<S> merchant;
    private final Till till;
    private final List<Notice> notices = new ArrayList<>();
    private UnaryOperator<Response> afterChange = UnaryOperator.identity();
    private int references;

    public SimulatedGateway(Provider<S> provider) {
        this.provider = provider;
        this.simulator = provider.simulator().orElseThrow();
        this.merchant = new TestAccount<>(provider, simulator.settings("5eed0f0ne5imulated4cc0unt"));
        this.till = new Till(
                CLOCK,
                FIRST_NUMBER,
                TestAccount.BASE_URL + "/checkout/",
                (sale, cause) -> notices.addAll(simulator.notices(merchant.settings(), sale, cause, NOW)));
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
                .flatMap(notice -> merchant.receive(notice).findings().stream())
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
                        purchase.language()),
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
        assertThat(till.sales()).as("the gateway's sales").hasSize(before + 1);
        return new Opened(
                new CheckoutKey(request.reference(), false, checkout.gatewayId()),
                checkout.references(),
                till.sales().get(before).number());
    }

    public List<Finding> ask(CheckoutKey checkout, @Nullable String transactionId) {
        Inquiries.Answer answer = Outcomes.done(
                provider.inquiries().orElseThrow().ask(account(), new Inquiries.Question(checkout, transactionId)));
        merchant.assertNoSecretIn("an inquiry's evidence", new String(answer.evidence(), UTF_8));
        return answer.findings();
    }

    @Override
    public Response send(Request request) {
        assertThat(request.url().toString()).as("base_url replaces every host").startsWith(TestAccount.BASE_URL + "/");
        List<Sale> before = till.sales();
        Response answer = simulator.answer(merchant.settings(), till, request);
        if (till.sales().equals(before)) {
            return answer;
        }
        UnaryOperator<Response> fault = afterChange;
        afterChange = UnaryOperator.identity();
        return fault.apply(answer);
    }

    /** Spoils the answer to the next request that changes the till. */
    void spoilNextChange(UnaryOperator<Response> fault) {
        afterChange = fault;
    }

    TestAccount<S> merchant() {
        return merchant;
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
