package dev.wasl.stripe;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.PurchaseCheck;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

final class StripeCheckouts implements Checkouts<StripeSettings> {
    static final Duration SHORTEST = Duration.ofMinutes(30);
    static final Duration LONGEST = Duration.ofHours(24);
    private static final Duration CLOCK_MARGIN = Duration.ofMinutes(1);
    private static final int LONGEST_NAME = 250;
    private static final Map<String, Long> MIN_UNITS = Map.of("usd", 50L, "gbp", 30L, "jpy", 50L);
    private static final long MAX_UNITS = 999_999_999_999L;

    @Override
    public List<Way> ways(StripeSettings settings) {
        return List.of(new Way(Way.CARD, null));
    }

    @Override
    public Offer offer(StripeSettings settings, Purchase purchase) {
        // The Dashboard chooses the methods.
        new PurchaseCheck("Stripe", purchase).method(List.of());
        Money amount = purchase.amount();
        long units = Amounts.write(amount);
        long minimum = MIN_UNITS.getOrDefault(Amounts.code(amount), 1L);
        if (units < minimum) {
            throw new InvalidField("amount", "must be at least " + amount.withMinor(minimum) + " for Stripe");
        }
        if (units > MAX_UNITS) {
            throw new InvalidField("amount", "must have at most 12 digits in Stripe's units");
        }
        return new Offer(null, SHORTEST, Duration.ofHours(1), LONGEST);
    }

    @Override
    public Outcome<Checkout> open(Account<StripeSettings> account, Request request) {
        Purchase purchase = request.purchase();
        Map<String, Object> session = Json.object(
                "mode",
                "payment",
                "line_items[0][quantity]",
                1,
                "line_items[0][price_data][currency]",
                Amounts.code(purchase.amount()),
                "line_items[0][price_data][unit_amount]",
                Amounts.write(purchase.amount()),
                "line_items[0][price_data][product_data][name]",
                purchase.title(LONGEST_NAME),
                "adaptive_pricing[enabled]",
                false,
                // Where it is on by default, Stripe demands a tax code, and would then add tax to the amount.
                "managed_payments[enabled]",
                false,
                "customer_email",
                purchase.customer().email(),
                "client_reference_id",
                request.reference(),
                "metadata[" + Resources.REFERENCE_KEY + "]",
                request.reference(),
                "payment_intent_data[metadata][" + Resources.REFERENCE_KEY + "]",
                request.reference(),
                "success_url",
                request.returnUrl(),
                "cancel_url",
                request.returnUrl(),
                "expires_at",
                expiry(request.expiresAt(), account.clock().instant()));
        if (purchase.save()) {
            session.putAll(Json.object(
                    "payment_intent_data[setup_future_usage]", "off_session", "customer_creation", "always"));
        }
        if (purchase.hold()) {
            session.put("payment_intent_data[capture_method]", "manual");
            session.put("metadata[" + Resources.HOLD_KEY + "]", true);
        }
        return Api.outcome(new Api(account).post("/v1/checkout/sessions", request.reference(), session))
                .map(opened -> new Checkout(
                        new Action.Redirect(opened.get("url").url()),
                        opened.get("id").text(),
                        List.of(opened.get("id").text())));
    }

    /** Stripe counts its limits from now and by its own clock, however long the request waited in the queue. */
    private static long expiry(Instant wanted, Instant now) {
        long earliest = now.plus(SHORTEST).plus(CLOCK_MARGIN).getEpochSecond();
        long latest = now.plus(LONGEST).minus(CLOCK_MARGIN).getEpochSecond();
        return Math.max(earliest, Math.min(latest, wanted.getEpochSecond()));
    }
}
