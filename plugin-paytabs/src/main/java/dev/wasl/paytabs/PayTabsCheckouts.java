package dev.wasl.paytabs;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.PurchaseCheck;
import java.time.Duration;
import java.util.List;
import java.util.Map;

final class PayTabsCheckouts implements Checkouts<PayTabsSettings> {
    private static final List<String> METHODS =
            List.of("card", "aman", "applepay", "knet", "mada", "meeza", "omannet", "sadad", "stcpay", "valu");
    private static final List<String> HOLDING = List.of("card", "applepay", "mada", "meeza");

    @Override
    public List<Way> ways(PayTabsSettings settings) {
        return List.of(new Way(Way.CARD, null));
    }

    @Override
    public Offer offer(PayTabsSettings settings, Purchase purchase) {
        // The least that PayTabs takes is 0.01, also where a currency has three decimals.
        long min = purchase.amount().currency().getDefaultFractionDigits() == 3 ? 10 : 1;
        new PurchaseCheck("PayTabs", purchase).method(METHODS).amountBetween(min, Money.MAX);
        if (purchase.hold() && purchase.method() != null && !HOLDING.contains(purchase.method())) {
            throw new InvalidField(
                    "capture", "must be automatic, because " + purchase.method() + " takes no holds at PayTabs");
        }
        if (purchase.save()
                && purchase.method() != null
                && !List.of("card", "mada").contains(purchase.method())) {
            throw new InvalidField("save", "must be left out, because only a card can be saved");
        }
        return new Offer(
                purchase.save() && purchase.method() == null ? "card" : purchase.method(),
                Duration.ofMinutes(1),
                Duration.ofMinutes(20),
                Duration.ofDays(1));
    }

    @Override
    public Outcome<Checkout> open(Account<PayTabsSettings> account, Request request) {
        Purchase purchase = request.purchase();
        Customer customer = purchase.customer();
        String method = purchase.method();
        Map<String, Object> details =
                Json.object("name", customer.name(), "email", customer.email(), "phone", customer.phone());
        // Rounded up, so that the page does not expire before the payment.
        long minutes = Duration.between(account.clock().instant(), request.expiresAt())
                .plusSeconds(59)
                .toMinutes();
        Map<String, Object> page = Json.object(
                "callback",
                request.noticeUrl().toString(),
                "return",
                request.returnUrl().toString(),
                "paypage_ttl",
                Math.max(1, minutes),
                "paypage_lang",
                purchase.language(),
                "hide_shipping",
                true,
                "tokenise",
                purchase.save() ? 2 : null,
                "payment_methods",
                method == null ? null : List.of(method.equals("card") ? "creditcard" : method),
                "customer_details",
                details.isEmpty() ? null : details);
        return new Api(account)
                .request(
                        purchase.hold() ? "auth" : "sale",
                        request.reference(),
                        purchase.title(128),
                        purchase.amount(),
                        page)
                .then(answer -> checkout(
                        new PayTabsTransaction(answer), account.settings(), request.reference(), purchase.amount()));
    }

    /** No payer gets the link of a page that is refused here, so it expires unpaid. */
    private static Outcome<Checkout> checkout(
            PayTabsTransaction page, PayTabsSettings settings, String reference, Money amount) {
        if (settings.live() && page.isTest()) {
            return new Outcome.Refused<>("profile_id is a test profile, and the merchant is live");
        }
        if (!page.cartAmount().equals(amount)) {
            return new Outcome.Refused<>("PayTabs would charge " + page.cartAmount() + " in place of " + amount);
        }
        Action redirect = new Action.Redirect(page.json().get("redirect_url").url());
        return new Outcome.Done<>(new Checkout(redirect, page.id(), List.of(reference, page.id())));
    }
}
