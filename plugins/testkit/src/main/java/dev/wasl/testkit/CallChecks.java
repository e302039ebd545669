package dev.wasl.testkit;

import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;

/** Runs the plugin against its own simulator, and compares what Wasl would learn with what the till holds. */
record CallChecks<S>(Provider<S> provider, Checkouts.Purchase purchase) {
    private static final Map<String, UnaryOperator<Http.Response>> LOST_REPLIES = new TreeMap<>(Map.of(
            "no reply",
                    answer -> {
                        throw new Http.NoAnswer("the reply was lost", true);
                    },
            "a proxy's 502", answer -> new Http.Response(502, Map.of(), "<h1>Bad Gateway</h1>".getBytes(UTF_8)),
            "an unreadable 200", answer -> new Http.Response(200, Map.of(), "<h1>Back soon</h1>".getBytes(UTF_8))));

    Stream<DynamicTest> all() {
        Optional<?> simulator = provider.simulator();
        return Stream.of(
                        with(simulator, "a payment has one id and amount on every path", this::pay),
                        with(simulator, "only a payment that succeeded is a charge", this::decline),
                        with(simulator, "an expired checkout has no charge", this::expire),
                        with(simulator, "the simulator's notices prove nothing new when tampered with", this::tamper),
                        with(provider.inquiries(), "an unknown order has no facts", this::unknownOrder),
                        with(provider.inquiries(), "only the right credentials are accepted", this::credentials),
                        with(provider.inquiries(), "a page that is not the gateway's is no answer", this::strayPages),
                        with(provider.cancellations(), "only an unpaid checkout is cancelled", this::cancel),
                        with(provider.refunds(), "two equal refunds count as two", this::refund),
                        with(provider.refunds(), "a refund above the charge is not done", this::refundTooMuch),
                        with(
                                provider.checkouts(),
                                "a checkout whose reply is lost is unknown, and opened once",
                                this::loseCheckout),
                        with(
                                provider.refunds(),
                                "a refund whose reply is lost is unknown, and paid once",
                                this::loseRefund))
                .flatMap(Optional::stream);
    }

    private void pay() {
        SimulatedOrder<S> order = order().attempt(Status.SUCCEEDED);
        assertThat(order.sale().amount()).as("what the gateway was asked for").isEqualTo(purchase.amount());
        assertCharged(order);
        provider.reports()
                .ifPresent(reports -> assertThat(order.reported(reports))
                        .as("the report")
                        .singleElement()
                        .extracting(Reports.Line::kind, Reports.Line::id, Reports.Line::charge, Reports.Line::amount)
                        .containsExactly(Reports.Kind.CHARGE, order.chargeId(), order.chargeId(), purchase.amount()));
    }

    private void decline() {
        SimulatedOrder<S> order = order();
        assertNotCharged(order.attempt(Status.PENDING));
        assertNotCharged(order.attempt(Status.FAILED));
        assertCharged(order.attempt(Status.SUCCEEDED));
    }

    private void expire() {
        SimulatedOrder<S> order = order();
        order.gateway().till().close(order.sale().number(), Sale.Status.EXPIRED);
        assertNotCharged(order);
    }

    private void tamper() {
        SimulatedOrder<S> order = order().attempt(Status.FAILED).attempt(Status.SUCCEEDED);
        order.gateway().till().refund(order.sale().number(), part(), null);
        for (Notice notice : order.gateway().notices()) {
            new NoticeChecks<>(order.gateway().merchant(), Sample.of("simulated", notice)).survivesTampering();
        }
    }

    private void unknownOrder() {
        SimulatedGateway<S> gateway = order().attempt(Status.SUCCEEDED).gateway();
        for (CheckoutKey unknown :
                List.of(new CheckoutKey("404404", true, null), new CheckoutKey("W" + "4".repeat(26), false, null))) {
            assertThat(gateway.ask(unknown, null))
                    .as("findings about %s", unknown)
                    .isEmpty();
        }
    }

    private void credentials() {
        Inquiries<S> inquiries = provider.inquiries().orElseThrow();
        Account<S> account = new SimulatedGateway<>(provider).account();
        TestAccount<S> stranger =
                new TestAccount<>(provider, provider.simulator().orElseThrow().settings("5eed0fan0ther4cc0unt"));
        done(inquiries.checkCredentials(account));
        Outcome<?> refusal =
                inquiries.checkCredentials(new Account<>(stranger.settings(), account.http(), account.clock()));
        assertThat(refusal).isInstanceOf(Outcome.Refused.class);
        stranger.assertNoSecretIn("the reason for a refusal", refusal);
    }

    /** A wrong address or a proxy answers every request alike. */
    private void strayPages() {
        Inquiries<S> inquiries = provider.inquiries().orElseThrow();
        SimulatedGateway<S> gateway = new SimulatedGateway<>(provider);
        Inquiries.Question question =
                new Inquiries.Question(gateway.open(purchase).key(), null);
        Reports.Request period =
                new Reports.Request(SimulatedGateway.NOW.minusSeconds(3600), SimulatedGateway.NOW, null);
        for (int status : List.of(404, 200)) {
            for (String body : List.of("<h1>Not Found</h1>", "", "{}")) {
                Http stray = request -> new Http.Response(status, Map.of(), body.getBytes(UTF_8));
                Account<S> account = new Account<>(
                        gateway.account().settings(), stray, gateway.account().clock());
                Map<String, Supplier<Outcome<?>>> calls = new TreeMap<>();
                calls.put("an inquiry", () -> inquiries.ask(account, question));
                calls.put("the check of credentials", () -> inquiries.checkCredentials(account));
                provider.reports().ifPresent(reports -> calls.put("a report", () -> reports.page(account, period)));
                calls.forEach((name, call) -> assertThat(outcomeOf(call))
                        .as("%s that got %d '%s'", name, status, body)
                        .isNotInstanceOf(Outcome.Done.class));
            }
        }
    }

    private void cancel() {
        SimulatedOrder<S> unpaid = order();
        done(unpaid.cancel());
        assertThat(unpaid.sale().status()).isEqualTo(Sale.Status.CANCELLED);
        assertThat(order().attempt(Status.SUCCEEDED).cancel()).isInstanceOf(Outcome.Refused.class);
    }

    private void refund() {
        SimulatedOrder<S> order = order().attempt(Status.SUCCEEDED);
        done(order.refund("ref_1", part()));
        done(order.refund("ref_2", part()));
        assertRefunded(order, 2 * part());
        done(order.refund("ref_3", purchase.amount().minor() - 2 * part()));
        assertRefunded(order, purchase.amount().minor());
    }

    private void refundTooMuch() {
        SimulatedOrder<S> order = order().attempt(Status.SUCCEEDED);
        assertThat(order.refund("ref_1", purchase.amount().minor() + part())).isNotInstanceOf(Outcome.Done.class);
        assertRefunded(order, 0);
    }

    private void loseCheckout() {
        LOST_REPLIES.forEach((name, fault) -> {
            SimulatedGateway<S> gateway = new SimulatedGateway<>(provider);
            Checkouts.Request request = gateway.request(purchase);
            gateway.spoilNextChange(fault);
            assertUnknown(name, () -> provider.checkouts().orElseThrow().open(gateway.account(), request));
            assertThat(gateway.till().sales())
                    .as("the gateway's sales after %s", name)
                    .hasSize(1);
        });
    }

    private void loseRefund() {
        LOST_REPLIES.forEach((name, fault) -> {
            SimulatedOrder<S> order = order().attempt(Status.SUCCEEDED);
            order.gateway().spoilNextChange(fault);
            assertUnknown(name, () -> order.refund("ref_1", part()));
            if (!provider.refunds().orElseThrow().resendWindow().isZero()) {
                done(order.refund("ref_1", part()));
            }
            assertRefunded(order, part());
        });
    }

    private void assertCharged(SimulatedOrder<S> order) {
        order.paths()
                .forEach((path, findings) -> assertThat(
                                Findings.facts(findings, Fact.Charged.class).map(Findings::essence))
                        .as("charges that reach the order by %s", path)
                        .containsOnly(new Fact.Charged(order.chargeId(), purchase.amount())));
    }

    private static void assertNotCharged(SimulatedOrder<?> order) {
        order.paths()
                .forEach((path, findings) -> assertThat(Findings.facts(findings, Fact.Charged.class))
                        .as("charges by %s", path)
                        .isEmpty());
    }

    /** As the core counts: the larger of the total and the sum of refunds. "Some" will do for a part. */
    private void assertRefunded(SimulatedOrder<S> order, long minor) {
        assertThat(order.sale().refunded().minor())
                .as("what the gateway refunded")
                .isEqualTo(minor);
        assertCharged(order);
        String charge = order.chargeId();
        order.paths().forEach((path, findings) -> {
            long total = Findings.facts(findings, Fact.RefundedTotal.class)
                    .filter(fact -> fact.charge().equals(charge))
                    .mapToLong(fact -> fact.total().minor())
                    .max()
                    .orElse(0);
            long sum = Findings.facts(findings, Fact.Refunded.class)
                    .filter(fact -> fact.charge().equals(charge) && fact.status() == Fact.RefundStatus.SUCCEEDED)
                    .map(fact -> Map.entry(fact.id(), fact.amount().minor()))
                    .distinct()
                    .mapToLong(Map.Entry::getValue)
                    .sum();
            boolean some = Findings.facts(findings, Fact.RefundedSome.class)
                    .anyMatch(fact -> fact.charge().equals(charge));
            boolean partial = minor > 0 && minor < purchase.amount().minor();
            assertThat(Math.max(total, sum))
                    .as("refunded from %s by %s", charge, path)
                    .isBetween(some && partial ? 0 : minor, minor);
        });
    }

    private static void assertUnknown(String fault, Supplier<Outcome<?>> call) {
        assertThat(outcomeOf(call)).as("the outcome after %s", fault).isInstanceOf(Outcome.Unknown.class);
    }

    /** The host takes whatever a call throws, once a request has left, as unknown. */
    private static Outcome<?> outcomeOf(Supplier<Outcome<?>> call) {
        try {
            return call.get();
        } catch (RuntimeException e) {
            return new Outcome.Unknown<>(e.toString());
        }
    }

    /** About a quarter, in tens, since some gateways take no other last digit. */
    private long part() {
        return purchase.amount().minor() / 40 * 10;
    }

    private SimulatedOrder<S> order() {
        return new SimulatedOrder<>(provider, purchase);
    }

    private static Optional<DynamicTest> with(Optional<?> ability, String name, Executable check) {
        return ability.map(present -> dynamicTest(name, check));
    }
}
