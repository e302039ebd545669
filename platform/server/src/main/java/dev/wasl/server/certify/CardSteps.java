package dev.wasl.server.certify;

import dev.wasl.core.merchants.Masker;
import dev.wasl.spi.Assumption.Step;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Saves a card at a checkout, charges it with the payer absent, and deletes it. */
final class CardSteps<S> {
    /** Their traffic holds a chargeable token under names that only the plugin knows, so none of it is recorded. */
    static final Set<Step> UNRECORDED = Set.of(Step.SAVE_CARD, Step.CHARGE_CARD, Step.DELETE_CARD);

    private final Provider<S> provider;
    private final Session<S> session;
    private final Calls<S> calls;
    private SavedCards.@Nullable Card card;
    private Result withoutCard = Result.notTried("it needs a saved card");

    CardSteps(Provider<S> provider, Session<S> session, Calls<S> calls) {
        this.provider = provider;
        this.session = session;
        this.calls = calls;
    }

    Result save() {
        Optional<SavedCards<S>> cards = provider.savedCards().filter(each -> each.savesAtCheckout(session.settings()));
        if (cards.isEmpty()) {
            return notApplicable("the plugin saves no cards");
        }
        TestPayment payment;
        try {
            payment = session.newPayment(purchase(true));
        } catch (InvalidField e) {
            return notApplicable(String.valueOf(e.getMessage()));
        }
        return session.open(payment).orElseGet(() -> {
            session.awaitUser(payment, true, payment::isDecided);
            payment.first(Fact.Approved.class).ifPresent(approval -> {
                var unused = session.confirm(payment, approval);
            });
            return payment.first(Fact.Charged.class)
                    .map(charge -> find(cards.get(), payment, charge))
                    .orElse(Result.notTried("no payment showed"));
        });
    }

    private Result notApplicable(String reason) {
        withoutCard = Result.notApplicable(reason);
        return withoutCard;
    }

    private Result find(SavedCards<S> cards, TestPayment payment, Fact.Charged charge) {
        AtomicBoolean answered = new AtomicBoolean();
        session.awaitGateway(() -> {
            Outcome<Optional<SavedCards.Card>> outcome =
                    calls.make("findCard", null, with -> cards.find(with, payment.key(), charge.id()));
            answered.set(outcome instanceof Outcome.Done);
            card = outcome instanceof Outcome.Done<Optional<SavedCards.Card>> done
                    ? done.value().orElse(null)
                    : null;
            return card != null;
        });
        if (card != null) {
            return Result.held("the gateway gives a token"
                    + (card.lastFour() == null ? "" : " for the card that ends in " + card.lastFour()));
        }
        return answered.get()
                ? Result.notTried("the gateway lists no card; its page may have had a box to tick")
                : calls.failure("the request for the card");
    }

    Result charge() {
        return withCard(saved -> {
            TestPayment payment = session.newPayment(purchase(false));
            String reference = payment.request().reference();
            SavedCards.Request request = new SavedCards.Request(
                    reference, payment.request().purchase(), saved.token(), saved.expires(), session.noticeUrl());
            if (!(calls.make(
                            "chargeCard",
                            null,
                            with -> provider.savedCards().orElseThrow().charge(with, request))
                    instanceof Outcome.Done<Inquiries.Answer> answer)) {
                return calls.failure("the charge");
            }
            List<Fact> facts = payment.learn(answer.value().findings());
            if (!payment.has(Fact.Charged.class)) {
                return facts.isEmpty()
                        ? Result.differs("the answer says nothing of the charge")
                        : Result.notTried("the gateway has taken no money: " + facts);
            }
            return findAgain(payment, new CheckoutKey(reference, false, null, true));
        });
    }

    /** By its reference alone, as after a lost answer. */
    private Result findAgain(TestPayment payment, CheckoutKey key) {
        Inquiries.Question question = new Inquiries.Question(key, null, List.of(), payment.amount());
        boolean found = provider.inquiries().isEmpty()
                || session.awaitGateway(
                        () -> session.ask(payment, question).stream().anyMatch(Fact.Charged.class::isInstance));
        List<Fact.Charged> charges = payment.all(Fact.Charged.class)
                .map(each -> new Fact.Charged(each.id(), each.amount()))
                .distinct()
                .toList();
        if (charges.size() > 1 || !charges.get(0).amount().equals(payment.amount())) {
            return Result.differs(payment.amount() + " was asked for, and the plugin reads " + charges);
        }
        return found
                ? Result.held(payment.amount() + " was charged with the payer absent")
                : session.failedInquiry()
                        .orElse(Result.notTried("it was charged, and no inquiry finds it by its reference yet"));
    }

    Result delete() {
        return withCard(saved -> {
            if (!(calls.make(
                            "deleteCard",
                            null,
                            with -> provider.savedCards().orElseThrow().delete(with, saved.token()))
                    instanceof Outcome.Done)) {
                return calls.failure("the deletion");
            }
            if (calls.exchangesOf(Step.DELETE_CARD).isEmpty()) {
                return Result.notApplicable("this gateway deletes no cards");
            }
            return calls.make(
                                    "deleteCard",
                                    null,
                                    with -> provider.savedCards().orElseThrow().delete(with, saved.token()))
                            instanceof Outcome.Done
                    ? Result.held("the gateway accepts it, and a repeat is harmless")
                    : calls.failure("a second deletion");
        });
    }

    private Result withCard(Function<SavedCards.Card, Result> step) {
        if (card == null) {
            return withoutCard;
        }
        Masker masker = new Masker(List.of(card.token()));
        Result result = step.apply(card);
        return new Result(result.verdict(), masker.mask(result.detail()), result.applies());
    }

    private Checkouts.Purchase purchase(boolean save) {
        Checkouts.Purchase usual = session.purchase();
        return new Checkouts.Purchase(
                usual.order(),
                usual.amount(),
                usual.customer().withId("certify"),
                usual.description(),
                save ? usual.method() : null,
                usual.language(),
                save,
                false);
    }
}
