package dev.wasl.spi.call;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Fact;
import java.net.URI;
import java.time.Duration;
import java.time.YearMonth;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Charges a card that the gateway keeps, while the payer is absent. Wasl holds only the gateway's token for it.
 *
 * <p>A token is a secret. It is in no fact and no reference, and the plugin takes every token out of the notices and
 * answers that the host stores. A plugin needs no {@link Checkouts} for this: a merchant can import tokens.
 */
public interface SavedCards<S> {

    /**
     * Checks a token that a merchant imports, without any network call.
     *
     * @throws InvalidField named {@code token}, for anything that is not this gateway's token. Above all, refuse a card
     *     number. Never quote it
     */
    void checkToken(S settings, Secret token);

    /**
     * Checks a purchase while the merchant waits, without any network call. The customer's details may all be missing.
     *
     * @throws InvalidField for whatever {@link #charge} would be refused for, named as in the API
     */
    void check(S settings, Checkouts.Purchase purchase);

    /**
     * Sends one request that moves money. As with a refund, the host commits its decision first, and lets no request
     * start after a deadline. It never sends it under another reference.
     *
     * <ul>
     *   <li>Done: the answer is stored and applied as an inquiry's is. Under the request's reference it holds {@link
     *       Fact.Charged}, {@link Fact.Pending} or {@link Fact.FinalDecline}, or for a hold {@link Fact.Authorized}.
     *       Give a decline the same advice in every notice and inquiry, since the host keeps the first that it hears.
     *   <li>Unknown: the order takes no other charge. The host inquires, by the reference alone, and sends the same
     *       request again only within {@link #resendWindow}.
     *   <li>Try later: nothing was taken, and the host sends it again.
     *   <li>Refused: nothing was taken, for a reason that is not the card's. The payment fails.
     * </ul>
     */
    Outcome<Inquiries.Answer> charge(Account<S> account, Request request);

    /**
     * What the host calls. A plugin whose {@link Connector} waits for answers without a thread returns here as soon as the
     * request has left, so that a slow gateway takes none of the host's. The future must complete within 45 seconds.
     */
    default CompletableFuture<Outcome<Inquiries.Answer>> startCharge(Account<S> account, Request request) {
        return CompletableFuture.completedFuture(charge(account, request));
    }

    /** For how long the gateway charges a reference only once, however often it is sent. With zero, Wasl never resends. */
    default Duration resendWindow() {
        return Duration.ZERO;
    }

    /** Whether {@link Checkouts#open} honours {@link Checkouts.Purchase#save}. Then implement {@link #find} too. */
    default boolean savesAtCheckout(S settings) {
        return false;
    }

    /**
     * Asks for the card that a checkout saved. It is empty if there is none, or none yet: the host asks a few times.
     *
     * @param transaction the id of the charge or the hold that the card paid
     */
    default Outcome<Optional<Card>> find(Account<S> account, CheckoutKey checkout, String transaction) {
        return new Outcome.Done<>(Optional.empty());
    }

    /** Has the gateway forget a card, where it can. Safe to repeat: a card that is already gone is done. */
    default Outcome<?> delete(Account<S> account, Secret token) {
        return new Outcome.Done<>(false);
    }

    /**
     * @param reference Wasl's: use it as the idempotency key. Inquiries and refunds get it in their {@link CheckoutKey}
     * @param expires the card's last month, if Wasl knows it
     */
    record Request(
            String reference,
            Checkouts.Purchase purchase,
            Secret token,
            @Nullable YearMonth expires,
            URI noticeUrl) {}

    /** A description that is not well formed is dropped, and never costs the card. */
    record Card(
            Secret token,
            @Nullable String brand,
            @Nullable String lastFour,
            @Nullable YearMonth expires) {
        public static final int MAX_TOKEN_LENGTH = 500;

        public Card {
            if (token.reveal().length() > MAX_TOKEN_LENGTH) {
                throw new Malformed("a token is longer than " + MAX_TOKEN_LENGTH + " characters");
            }
            brand = brand != null && brand.matches("[A-Za-z][A-Za-z _-]{0,39}") ? brand.toLowerCase(Locale.ROOT) : null;
            lastFour = lastFour != null && lastFour.matches("\\d{4}") ? lastFour : null;
        }

        /** Null if they name no month, since a card can be charged without one. The year has two digits or four. */
        public static @Nullable YearMonth expiry(Json year, Json month) {
            String yearText = year.optionalText().orElse("");
            String monthText = month.optionalText().orElse("");
            return yearText.matches("(20)?\\d\\d") && monthText.matches("0?[1-9]|1[0-2]")
                    ? YearMonth.of(2000 + Integer.parseInt(yearText) % 100, Integer.parseInt(monthText))
                    : null;
        }
    }
}
