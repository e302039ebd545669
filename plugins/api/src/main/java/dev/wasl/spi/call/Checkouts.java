package dev.wasl.spi.call;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.Text;
import dev.wasl.spi.notice.Finding;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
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

    /**
     * Completes a {@link Action.FormPost} or {@link Action.Widget} each time that the host shows it. What {@link #open}
     * returns is stored for good, and what this returns is never stored or logged. So add here every signature and all
     * of the customer's details. It makes no call, must not block, and returns the same kind of action.
     *
     * @param request as {@link #open} got it
     * @param stored as {@link #open} returned it
     */
    default Action prepare(S settings, Request request, Action stored, Instant now) {
        return stored;
    }

    /**
     * What a payer can choose at this account on the host's own page. With none, the account is offered under the
     * gateway's name, with its default method. The host learns from {@link #offer} which details each needs.
     */
    default List<Way> ways(S settings) {
        return List.of();
    }

    /**
     * A way of paying. Accounts that give the same name stand in for each other. Of an account's two with one
     * name, the first is used.
     *
     * @param name {@link #CARD}, {@link #MOBILE_WALLET}, or a brand that the payer knows, in lower case
     * @param method what a purchase names to get it
     */
    record Way(String name, @Nullable String method) {
        public static final String CARD = "card";
        public static final String MOBILE_WALLET = "mobile_wallet";
    }

    /**
     * @param language {@code ar} or {@code en}
     * @param save whether to keep the card that pays. Only a plugin that {@linkplain SavedCards#savesAtCheckout can} is asked to
     * @param hold whether to hold the money and not take it. Only a plugin with {@link Holds} is asked to. If the account or
     *     the method cannot, {@link #offer} refuses the field {@code capture}
     */
    record Purchase(
            String order,
            Money amount,
            Customer customer,
            @Nullable String description,
            @Nullable String method,
            String language,
            boolean save,
            boolean hold) {

        public Purchase(
                String order,
                Money amount,
                Customer customer,
                @Nullable String description,
                @Nullable String method,
                String language,
                boolean save) {
            this(order, amount, customer, description, method, language, save, false);
        }

        public Purchase(
                String order,
                Money amount,
                Customer customer,
                @Nullable String description,
                @Nullable String method,
                String language) {
            this(order, amount, customer, description, method, language, false);
        }

        public Purchase withHold(boolean wanted) {
            return new Purchase(order, amount, customer, description, method, language, save, wanted);
        }

        public Purchase withCustomer(Customer other) {
            return new Purchase(order, amount, other, description, method, language, save, hold);
        }

        /** The description, or else the order's name, cut to this many characters. */
        public String title(int maxLength) {
            return Text.shorten(description == null || description.isBlank() ? order : description, maxLength);
        }
    }

    /**
     * @param phone in international form ({@code +201001234567}) if it is an Egyptian mobile or was typed so
     * @param id the merchant's own for the customer. It is there whenever a card is saved or charged
     */
    record Customer(
            @Nullable String name,
            @Nullable String email,
            @Nullable String phone,
            @Nullable String id) {
        public Customer(@Nullable String name, @Nullable String email, @Nullable String phone) {
            this(name, email, phone, null);
        }

        public Customer withId(@Nullable String other) {
            return new Customer(name, email, phone, other);
        }
    }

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
                Origins.requireHttp(url);
            }
        }

        /**
         * A redirect for a gateway that checks {@code Referer}. The host gives out a page on its own domain, which
         * sends the payer on with that domain, and no path, as the referrer.
         */
        record Launch(URI url) implements Action {
            public Launch {
                Origins.requireHttp(url);
            }
        }

        /**
         * The host gives out a page on its own domain, which posts these fields to the gateway in UTF-8.
         *
         * @param fields in order. Leave signatures and personal details to {@link Checkouts#prepare}
         * @param origins where the post may be redirected to, such as {@code https://pay.example.com} or {@code
         *     https://*.example.com}. The URL's own is added. The page's content security policy allows no others
         */
        record FormPost(URI url, Map<String, String> fields, List<String> origins) implements Action {
            public FormPost {
                fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
                origins = Origins.including(url, origins);
            }

            /** With these fields after its own. */
            public FormPost with(Map<String, String> more) {
                Map<String, String> all = new LinkedHashMap<>(fields);
                all.putAll(more);
                return new FormPost(url, all, origins);
            }
        }

        /**
         * The host gives out a page on its own domain with an empty {@code <form>} whose action is the return URL,
         * then the gateway's script, and then the plugin's.
         *
         * @param integrity the script's subresource integrity value, if the gateway gives one
         * @param attributes of the form: {@code id}, {@code class} and any {@code data-*}. The host escapes the values
         * @param initScript JavaScript that starts the widget, if it needs any. Make it a constant that reads its
         *     values from the attributes, and never build it from a request or an answer
         * @param origins all that the widget loads from, frames, calls or posts to, written as for a {@link FormPost}.
         *     The script's own is added. The page's content security policy allows no others
         */
        record Widget(
                URI script,
                @Nullable String integrity,
                Map<String, String> attributes,
                @Nullable String initScript,
                List<String> origins)
                implements Action {
            public Widget {
                if (!attributes.keySet().stream().allMatch(name -> name.matches("id|class|data-[a-z0-9_-]+"))) {
                    throw new Malformed("a widget's attributes can only be id, class and data-*");
                }
                if (initScript != null
                        && Pattern.compile("(?i)</?script|<!--")
                                .matcher(initScript)
                                .find()) {
                    throw new Malformed("a widget's script must not hold a script tag or an HTML comment");
                }
                attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
                origins = Origins.including(script, origins);
            }

            /** With these attributes after its own. */
            public Widget with(Map<String, String> more) {
                Map<String, String> all = new LinkedHashMap<>(attributes);
                all.putAll(more);
                return new Widget(script, integrity, all, initScript, origins);
            }
        }

        /** A code to pay at a kiosk or in an app. */
        record Code(String code) implements Action {}
    }
}
