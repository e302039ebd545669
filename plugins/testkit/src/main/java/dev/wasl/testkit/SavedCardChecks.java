package dev.wasl.testkit;

import static dev.wasl.testkit.Checks.check;
import static dev.wasl.testkit.Checks.when;
import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.SimulatedCards;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;

/** @param advice what the gateway's declines can say */
record SavedCardChecks<S>(Provider<S> provider, Checkouts.Purchase purchase, Set<Fact.Advice> advice) {
    private static final String REFERENCE = "W01JK7TESTKTSAVEDCARD000001";
    private static final List<String> CARD_NUMBERS =
            List.of("4111111111111111", "5555-5555-5555-4444", "378282246310005");

    Stream<DynamicTest> all() {
        if (provider.savedCards().isEmpty()) {
            return Stream.empty();
        }
        return Checks.concat(
                Stream.of(
                        check("a card number is not taken for a token", this::refuseCardNumbers),
                        check("a saved card's charge has one id and amount on every path", this::charge),
                        check("a saved card's charge whose reply is lost is unknown, and made once", this::lose),
                        check("a saved card's charge with an unclear status is not declined", this::unclear),
                        check("deleting a card is safe to repeat", this::delete)),
                advice.stream()
                        .sorted()
                        .map(each ->
                                check("a decline that means " + each + " says so on every path", () -> decline(each))),
                when(provider.refunds().isPresent(), check("a saved card's charge can be refunded", this::refund)),
                when(provider.holds().isPresent(), check("a hold on a saved card takes no money", this::hold)),
                when(
                        cards().savesAtCheckout(new Charge().gateway.account().settings()),
                        check("a card that a checkout saved is found and can be charged", this::save)));
    }

    private void refuseCardNumbers() {
        Charge charge = new Charge();
        S settings = charge.gateway.account().settings();
        cards().checkToken(settings, charge.token);
        for (String number : CARD_NUMBERS) {
            Throwable refusal = catchThrowable(() -> cards().checkToken(settings, new Secret(number)));
            assertThat(refusal)
                    .withFailMessage("the card number %s would be stored", number)
                    .isInstanceOf(InvalidField.class);
            assertThat(refusal).as("the refusal").hasMessageNotContaining(number);
        }
    }

    private void charge() {
        Charge charge = new Charge();
        charge.assertCharged(done(charge.send()));
    }

    private void lose() {
        UnclearAnswers.losses().forEach((name, fault) -> {
            Charge charge = new Charge();
            UnclearAnswers.assertUnknown(name, charge.spoiled(fault));
            if (!cards().resendWindow().isZero()) {
                charge.assertCharged(done(charge.send()));
            }
            assertThat(charge.gateway.till().sales().stream()
                            .mapToLong(Sale::held)
                            .sum())
                    .as("what the gateway took after %s", name)
                    .isEqualTo(purchase.amount().minor());
            charge.order().assertCharged();
        });
    }

    private void unclear() {
        Rewording.UNCLEAR.forEach(word -> UnclearAnswers.assertUnknown(
                "the status '" + word + "'", new Charge().spoiled(Rewording.saying(word))));
    }

    private void decline(Fact.Advice expected) {
        assertThat(expected != Fact.Advice.AUTHENTICATE || provider.checkouts().isPresent())
                .withFailMessage("a plugin without checkouts cannot ask for the payer; see declineAdvice()")
                .isTrue();
        Money amount = Stream.iterate(purchase.amount(), each -> each.withMinor(each.minor() + 1))
                .limit(100)
                .filter(each -> SimulatedCards.declineOf(each).equals(Optional.of(expected)))
                .findFirst()
                .orElseThrow();
        Charge charge = new Charge();
        charge.asked = purchase(amount, false, false);
        SimulatedOrder.Source answer = new SimulatedOrder.Source("the answer", done(charge.send()), true);
        Stream.concat(Stream.of(answer), charge.order().sources().stream())
                .filter(SimulatedOrder.Source::current)
                .forEach(source -> assertThat(Findings.facts(source.findings()).stream()
                                .filter(fact -> !(fact instanceof Fact.Hint))
                                .<Object>map(fact -> fact instanceof Fact.FinalDecline declined
                                        ? String.valueOf(declined.advice())
                                        : fact))
                        .as(
                                "the decline's advice, by %s; if the gateway gives no such advice, see declineAdvice()",
                                source.name())
                        .containsOnly(expected.name()));
    }

    private void refund() {
        Charge charge = new Charge();
        done(charge.send());
        SimulatedOrder<S> order = charge.order();
        done(order.refund("re_1", purchase.amount().minor()));
        order.assertRefunded(purchase.amount().minor());
    }

    private void hold() {
        Charge charge = new Charge();
        charge.asked = purchase(purchase.amount(), false, true);
        Assumptions.assumeFalse(
                catchThrowable(() -> cards().check(charge.gateway.account().settings(), charge.asked))
                        instanceof InvalidField,
                "the plugin refuses holds on saved cards");
        assertThat(Findings.facts(done(charge.send()), Fact.Authorized.class).map(Fact.Authorized::amount))
                .as("the holds in the answer")
                .containsExactly(purchase.amount());
        assertThat(charge.order().sale().hold()).as("the gateway's hold").isPresent();
        charge.order().assertNo(Fact.Charged.class, "charges after a hold");
    }

    private void save() {
        Charge charge = new Charge();
        SimulatedOrder<S> first = new SimulatedOrder<>(charge.gateway, purchase(purchase.amount(), true, false)).pay();
        first.assertCharged();
        charge.token = done(cards().find(
                                charge.gateway.account(), first.opened().key(), first.chargeId()))
                .orElseThrow(() -> new AssertionError("no card was found"))
                .token();
        assertThat(charge.token.reveal()).as("the token").contains(Simulator.CARD_TOKEN);
        charge.assertCharged(done(charge.send()));
    }

    private void delete() {
        Charge charge = new Charge();
        done(cards().delete(charge.gateway.account(), charge.token));
        done(cards().delete(charge.gateway.account(), charge.token));
    }

    private Checkouts.Purchase purchase(Money amount, boolean save, boolean hold) {
        return new Checkouts.Purchase(
                purchase.order(),
                amount,
                purchase.customer().withId("customer-1"),
                purchase.description(),
                null,
                purchase.language(),
                save,
                hold);
    }

    private SavedCards<S> cards() {
        return provider.savedCards().orElseThrow();
    }

    /** One charge at a gateway of its own. */
    private final class Charge {
        final SimulatedGateway<S> gateway = new SimulatedGateway<>(provider);
        Secret token = new Secret(provider.simulator().orElseThrow().cardToken());
        Checkouts.Purchase asked = purchase(purchase.amount(), false, false);

        /** An answer that says nothing is unknown, as it is to the host. */
        Outcome<List<Finding>> send() {
            cards().check(gateway.account().settings(), asked);
            SavedCards.Request request = new SavedCards.Request(
                    REFERENCE,
                    asked,
                    token,
                    YearMonth.of(2030, 12),
                    URI.create(TestAccount.BASE_URL + "/webhooks/" + provider.id()));
            return Outcomes.caught(() -> cards().charge(gateway.account(), request))
                    .map(answer -> gateway.storable("a charge's evidence", answer).stream()
                            .filter(finding -> finding.references().contains(REFERENCE))
                            .toList())
                    .then(own -> Findings.facts(own).isEmpty()
                            ? new Outcome.Unknown<>("the answer has no fact under the request's reference")
                            : new Outcome.Done<>(own));
        }

        /** Spoils the answer to the request that takes the money. An earlier one may only prepare it. */
        Optional<Outcome<List<Finding>>> spoiled(UnaryOperator<Http.Response> fault) {
            return UnclearAnswers.spoil(
                    gateway,
                    () -> gateway.till().sales().stream()
                            .flatMap(sale -> sale.transactions().stream())
                            .anyMatch(Transaction::movedMoney),
                    fault,
                    this::send);
        }

        SimulatedOrder<S> order() {
            Sale sale = gateway.till()
                    .find(REFERENCE)
                    .orElseThrow(() -> new AssertionError("the gateway has no sale under the request's reference"));
            return new SimulatedOrder<>(
                    gateway,
                    new SimulatedGateway.Opened(
                            new CheckoutKey(REFERENCE, false, null, true), List.of(), sale.number()));
        }

        void assertCharged(List<Finding> answer) {
            SimulatedOrder<S> order = order();
            assertThat(Findings.facts(answer, Fact.Charged.class).map(Findings::essence))
                    .as("the charges in the answer")
                    .containsExactly(new Fact.Charged(order.chargeId(), asked.amount()));
            order.assertCharged();
        }
    }
}
