package dev.wasl.spi.call;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Finding;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes something that the payer can pay. */
public interface Checkouts<S> {
    /**
     * Checks a purchase while the merchant waits, without any network call.
     *
     * @throws InvalidField for whatever {@link #open} would be refused for, named as in the API: {@code currency},
     *     {@code customer.phone}
     */
    Offer offer(S settings, Purchase purchase);

    /** Each reference is opened at most once. After an unknown outcome the host asks again under a new one. */
    Outcome<Checkout> open(Account<S> account, Request request);

    /** The language is {@code ar} or {@code en}. */
    record Purchase(
            String order,
            Money amount,
            Customer customer,
            @Nullable String description,
            @Nullable String method,
            String language) {}

    /** A phone is in international form ({@code +201001234567}) if it is an Egyptian mobile or was typed so. */
    record Customer(
            @Nullable String name,
            @Nullable String email,
            @Nullable String phone) {}

    /**
     * How the gateway would take the purchase: by which method, and how long the checkout can last.
     *
     * @param method the purchase's, or the default where it names none
     */
    record Offer(@Nullable String method, Duration shortest, Duration usual, Duration longest) {}

    /** The payer is sent back to {@code returnUrl}; notices go to {@code noticeUrl}. */
    record Request(String reference, Purchase purchase, Instant expiresAt, URI returnUrl, URI noticeUrl) {}

    /**
     * An open checkout.
     *
     * @param gatewayId comes back in {@link CheckoutKey}
     * @param references the gateway's names for it that a {@link Finding} may carry
     */
    record Checkout(Action action, @Nullable String gatewayId, List<String> references) {}

    /** What the payer does next. */
    sealed interface Action {
        record Redirect(URI url) implements Action {
            public Redirect {
                if (!"https".equals(url.getScheme()) && !"http".equals(url.getScheme())) {
                    throw new Malformed("the checkout's address is not an http or https URL");
                }
            }
        }

        /** A code to pay at a kiosk or in an app. */
        record Code(String code) implements Action {}
    }
}
