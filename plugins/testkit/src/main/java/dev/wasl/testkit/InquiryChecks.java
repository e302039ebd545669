package dev.wasl.testkit;

import static dev.wasl.testkit.Checks.check;
import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

record InquiryChecks<S>(Provider<S> provider, Checkouts.Purchase purchase, boolean findsByReference) {
    private static final int MAX_REQUESTS = 20;

    Stream<DynamicTest> all() {
        return Checks.concat(
                Checks.when(
                        provider.inquiries().isPresent(),
                        check("an unknown order has no facts", this::unknownOrder),
                        check("an inquiry finds a payment without its gatewayId", this::withoutGatewayId),
                        check(
                                "an inquiry takes neither a charge nor an amount from the question",
                                this::misleadingQuestion),
                        check("only the right credentials are accepted", this::credentials),
                        check("a page that is not the gateway's is no answer", this::strayPages)),
                Checks.when(
                        provider.reports().isPresent(),
                        check("a page that is not the gateway's is no report", this::strayReports)));
    }

    private void unknownOrder() {
        SimulatedGateway<S> gateway = paid().gateway();
        for (CheckoutKey unknown :
                List.of(new CheckoutKey("404404", true, null), new CheckoutKey("W" + "4".repeat(26), false, null))) {
            assertThat(done(gateway.ask(new Inquiries.Question(unknown, null, List.of(), purchase.amount()))))
                    .as("findings about %s", unknown)
                    .isEmpty();
        }
    }

    /** The id is null if the answer that held it was lost, and for a checkout that the merchant's own code made. */
    private void withoutGatewayId() {
        SimulatedOrder<S> order = paid();
        CheckoutKey key = order.opened().key();
        if (findsByReference && !key.tracked()) {
            assertThat(misses(order.inquire(new CheckoutKey(key.reference(), false, null), null, purchase.amount())))
                    .withFailMessage(
                            "the inquiry found no charge by Wasl's reference; if the gateway cannot, see findsCheckoutsByReference()")
                    .isFalse();
        }
        assertThat(Stream.concat(Stream.of(key.reference(), key.gatewayId()), order.opened().references().stream())
                        .filter(Objects::nonNull))
                .withFailMessage("as a tracked checkout, it was found under none of its names")
                .anyMatch(name -> !misses(order.inquire(new CheckoutKey(name, true, null), null, purchase.amount())));
    }

    private void misleadingQuestion() {
        SimulatedOrder<S> paid = paid();
        SimulatedOrder<S> unpaid = new SimulatedOrder<>(paid.gateway(), purchase);
        assertThat(charges(unpaid.inquire(paid.chargeId())))
                .as("charges of an unpaid order, when a hint names another's")
                .isEmpty();
        Money other = purchase.amount().withMinor(purchase.amount().minor() * 2);
        assertThat(charges(paid.inquire(paid.opened().key(), null, other)))
                .as("the amounts charged, when the question names another")
                .map(Fact.Charged::amount)
                .doesNotContain(other);
    }

    private void credentials() {
        Inquiries<S> inquiries = provider.inquiries().orElseThrow();
        SimulatedGateway<S> gateway = new SimulatedGateway<>(provider);
        TestAccount<S> stranger = gateway.stranger();
        done(inquiries.checkCredentials(gateway.account()));
        Outcome<?> refusal =
                inquiries.checkCredentials(new Account<>(stranger.settings(), gateway, SimulatedGateway.CLOCK));
        assertThat(refusal).isInstanceOf(Outcome.Refused.class);
        stranger.assertNoSecretIn("the reason for a refusal", refusal);
    }

    /** Each page answers every request from the first, then from the second, and so on, so that a token hides no mistake. */
    private void strayPages() {
        SimulatedOrder<S> order = paid();
        for (Http.Response page : pages()) {
            for (int genuine = 0; genuine < MAX_REQUESTS; genuine++) {
                AtomicInteger left = new AtomicInteger(genuine);
                Outcome<List<Finding>> outcome = order.gateway()
                        .filtering(
                                (answer, changed) -> left.getAndDecrement() > 0 ? answer : page,
                                () -> order.inquire(null));
                if (left.get() >= 0) {
                    break;
                }
                assertThat(misses(outcome))
                        .withFailMessage(
                                "an inquiry that got %s was done, and found no charge", UnclearAnswers.describe(page))
                        .isFalse();
            }
            Account<S> account = new Account<>(
                    new SimulatedGateway<>(provider).account().settings(), request -> page, SimulatedGateway.CLOCK);
            assertThat(Outcomes.caught(() -> provider.inquiries()
                            .orElseThrow()
                            .checkCredentials(account)
                            .map(value -> true)))
                    .as("the check of credentials that got %s", UnclearAnswers.describe(page))
                    .isNotInstanceOf(Outcome.Done.class);
        }
    }

    private void strayReports() {
        Reports<S> reports = provider.reports().orElseThrow();
        SimulatedOrder<S> order = paid();
        // This fetches any token, so that the pages answer the report itself.
        order.reported(reports);
        Reports.Request period =
                new Reports.Request(SimulatedGateway.NOW.minusSeconds(3600), SimulatedGateway.NOW, null);
        for (Http.Response page : pages()) {
            Account<S> account =
                    new Account<>(order.gateway().account().settings(), request -> page, SimulatedGateway.CLOCK);
            assertThat(Outcomes.caught(() -> reports.page(account, period)))
                    .as("a report that got %s", UnclearAnswers.describe(page))
                    .isNotInstanceOf(Outcome.Done.class);
        }
    }

    private static List<Http.Response> pages() {
        return Stream.concat(UnclearAnswers.REFUSALS.stream(), UnclearAnswers.PAGES.stream())
                .toList();
    }

    /** Whether the inquiry claims to know all, and shows no charge. */
    private static boolean misses(Outcome<List<Finding>> outcome) {
        return outcome instanceof Outcome.Done && charges(outcome).isEmpty();
    }

    private static List<Fact.Charged> charges(Outcome<List<Finding>> outcome) {
        return Findings.facts(Outcomes.value(outcome).orElse(List.of()), Fact.Charged.class)
                .toList();
    }

    private SimulatedOrder<S> paid() {
        return new SimulatedOrder<>(provider, purchase).pay();
    }
}
