package dev.wasl.core.payments;

import dev.wasl.core.cards.PaymentMethods;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.Terms;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.store.Backlogs;
import dev.wasl.core.store.Lane;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.store.RestoreCases;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Checkouts;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a request to charge a saved card, and makes its write. */
public record CardPayments(
        PaymentMethods methods,
        OrderReader orderReader,
        Backlogs backlogs,
        RestoreCases restoreCases,
        Environment environment) {
    /** How long a charge may wait to be sent, and how long a payer whom the bank wants has to come. */
    private static final Duration USUAL_LIFETIME = Duration.ofDays(1);

    CreatePayment create(Merchant merchant, NewPayment request, Caller caller) {
        String id = Fields.name("payment_method", request.paymentMethod());
        requireAbsent("gateway_reference", request.gatewayReference());
        requireAbsent("method", request.method());
        requireAbsent("save", Boolean.TRUE.equals(request.save()) ? true : null);
        OrderName order = new OrderName(Fields.name("order", request.order()));
        Terms terms =
                new Terms(request.money(), Fields.optionalName("wallet", request.wallet()), request.asksForHold());
        String locale = request.checkedLocale();
        PersonalDetails given = request.details(merchant.returnSchemes());
        PaymentMethods.Chargeable card = methods.find(merchant.id(), id)
                .orElseThrow(() -> new InvalidField("payment_method", "is not one of this merchant's saved cards"));
        String provider = card.view().provider();
        if (request.provider() != null && !request.provider().equals(provider)) {
            throw new InvalidField("provider", "must be left out, or be the card's, which is " + provider);
        }
        String customer = given.customer().id();
        if (customer != null && !customer.equals(card.view().customer())) {
            throw new InvalidField("payment_method", "belongs to another customer than customer.id");
        }
        PersonalDetails details = given.with(given.customer().withId(card.view().customer()));
        GatewayAccount<?> account = accountOf(merchant, card);
        Payments.requireHolds(account, terms.hold());
        Checkouts.Offer offer = offer(account, details.purchase(order.value(), terms, null, locale));
        Instant now = environment.now();
        PaymentSpec spec = new PaymentSpec(
                new PaymentId(environment.ids().next("pay")),
                order,
                terms,
                provider,
                account.id(),
                merchant.live(),
                null,
                offer.method(),
                null,
                locale,
                environment.ids().token(),
                now,
                now.plus(request.lifetime(offer)));
        restoreCases.requireResolved(merchant.id(), "charging a saved card");
        account.registration().admitPayment();
        return new CreatePayment(merchant.id(), spec, referenceOf(merchant, order, card), details, null, id, caller);
    }

    private GatewayAccount<?> accountOf(Merchant merchant, PaymentMethods.Chargeable card) {
        String provider = card.view().provider();
        GatewayAccount<?> account = merchant.accounts().get(provider);
        if (environment.merchants().get().holdsAccount(card.account())) {
            throw new Rejection(Rejection.Code.OVERLOADED, "the card's account at " + provider + " is held back");
        }
        if (account == null || account.id() != card.account()) {
            throw new InvalidField(
                    "payment_method", "belongs to an account at " + provider + " that is not configured");
        }
        environment.encryption().requireKey();
        if (backlogs.holdsAtLeast(
                Lane.of(Lane.Kind.CALLS, account.id()), account.limits().backlog())) {
            throw new Rejection(Rejection.Code.OVERLOADED, "too many charges are waiting for " + provider);
        }
        return account;
    }

    /** If the bank wants the payer, the payment gets a checkout. So it lasts no longer than one can. */
    private static <S> Checkouts.Offer offer(GatewayAccount<S> account, Checkouts.Purchase purchase) {
        return account.check(() -> {
            account.provider()
                    .savedCards()
                    .orElseThrow(() -> new InvalidField(
                            "payment_method", "cannot be charged by the " + account.providerId() + " plugin"))
                    .check(account.settings(), purchase);
            Checkouts.Offer checkout = checkoutOffer(account, purchase);
            return new Checkouts.Offer(
                    checkout.method(),
                    checkout.shortest(),
                    Collections.min(List.of(USUAL_LIFETIME, checkout.longest())),
                    checkout.longest());
        });
    }

    private static <S> Checkouts.Offer checkoutOffer(GatewayAccount<S> account, Checkouts.Purchase purchase) {
        Checkouts.Offer none = new Checkouts.Offer(null, Duration.ofMinutes(1), USUAL_LIFETIME, Duration.ofDays(30));
        try {
            return account.provider()
                    .checkouts()
                    .map(plugin -> plugin.offer(account.settings(), purchase))
                    .orElse(none);
        } catch (InvalidField onlyForACheckout) {
            return none;
        }
    }

    /**
     * The order's nth charge of a card always has the same reference. So one that was lost in a restore is found at the
     * gateway when the app asks for it again, and is not made twice.
     */
    private String referenceOf(Merchant merchant, OrderName order, PaymentMethods.Chargeable card) {
        int earlier = orderReader
                .findNamed(merchant.id(), order)
                .map(stored -> stored.order().cardCharges().size())
                .orElse(0);
        return IdGenerator.referenceFor(card.referenceSalt() + " " + earlier + " " + order.value());
    }

    /** A plugin without the ability would overlook the request, and the merchant would learn of it a month later. */
    void requireSaving(Collection<GatewayAccount<?>> accounts) {
        if (accounts.stream().noneMatch(CardPayments::saves)) {
            throw new InvalidField(
                    "save",
                    "must be left out, because no card can be saved at "
                            + accounts.stream()
                                    .map(GatewayAccount::providerId)
                                    .sorted()
                                    .toList());
        }
        environment.encryption().requireKey();
    }

    private static <S> boolean saves(GatewayAccount<S> account) {
        return account.check(() -> account.provider()
                .savedCards()
                .filter(cards -> cards.savesAtCheckout(account.settings()))
                .isPresent());
    }

    private static void requireAbsent(String field, @Nullable Object value) {
        if (value != null) {
            throw new InvalidField(field, "has no meaning with payment_method");
        }
    }
}
