package dev.wasl.core.payments;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.support.Amount;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.RequiredUnless;
import dev.wasl.core.support.TypedText;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import io.swagger.v3.oas.annotations.media.Schema;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request for a payment, as it arrived. Each method checks one part, and throws {@link InvalidField}. */
public record NewPayment(
        @Schema(
                description =
                        "One of the merchant's providers, or `wallet` to pay from a wallet. Required unless `payment_method` is given.")
        @RequiredUnless("payment_method")
        @Nullable
        String provider,

        @Schema(description = "Your name for what is being paid for. An order is paid once.", maxLength = 200)
        String order,

        @Amount Long amount,

        @Schema(description = "An ISO 4217 code, in either case.", pattern = "^[A-Za-z]{3}$")
        String currency,

        @Nullable NewCustomer customer,
        @Schema(maxLength = 1000) @Nullable String description,

        @Schema(description = "Where the payer goes once paid, with `payment` and `order` added.", maxLength = 2000)
        @Nullable
        String returnUrl,

        @Schema(description = "The wallet to top up or, with provider `wallet`, the wallet that pays.", maxLength = 200)
        @Nullable
        String wallet,

        @Schema(description = "The provider's page lists its methods.", maxLength = 200) @Nullable
        String method,

        @Schema(description = "Seconds. The default and the range are the provider's.", minimum = "1") @Nullable
        Long expiresIn,

        @Schema(allowableValues = {"ar", "en", "fa"}) @Nullable
        String locale,

        @Schema(description = "Yours to use: at most 8,192 bytes of JSON.") @Nullable
        Map<String, Object> metadata,

        @Schema(description = "Tracks a checkout that your own code made, instead of making one.", maxLength = 200)
        @Nullable
        String gatewayReference,

        @Schema(description = "A saved card's id. It is charged at once, with the payer absent.", maxLength = 200)
        @Nullable
        String paymentMethod,

        @Schema(
                description = "`manual` only holds the money, until you capture or cancel the payment.",
                allowableValues = {"automatic", "manual"})
        @Nullable
        String capture,

        @Schema(description = "Keeps the card that pays, for `customer.id`. The payer is told first.") @Nullable
        Boolean save) {

    public record NewCustomer(
            @Schema(maxLength = 200) @Nullable String name,
            @Schema(maxLength = 200) @Nullable String email,
            @Schema(maxLength = 200) @Nullable String phone,

            @Schema(description = "Your id for the customer, to which saved cards belong.", maxLength = 200) @Nullable
            String id) {

        Checkouts.Customer checked() {
            String address = given("customer.email", email);
            String number = given("customer.phone", phone);
            return new Checkouts.Customer(
                    given("customer.name", name),
                    address == null ? null : Emails.normalize("customer.email", address),
                    number == null ? null : Phones.normalize(number),
                    Fields.optionalName("customer.id", id));
        }
    }

    private static final int MAX_METADATA = 8192;

    Money money() {
        return new Money(Fields.amount(amount), Fields.currency(currency));
    }

    boolean asksToSave() {
        boolean asked = Boolean.TRUE.equals(save);
        if (asked && (customer == null || customer.id() == null)) {
            throw new InvalidField("customer.id", "is required with save");
        }
        return asked;
    }

    boolean asksForHold() {
        if (capture != null && !List.of("automatic", "manual").contains(capture)) {
            throw new InvalidField("capture", "must be automatic or manual");
        }
        return "manual".equals(capture);
    }

    @Nullable
    String checkedLocale() {
        if (locale != null && !List.of("ar", "en", "fa").contains(locale)) {
            throw new InvalidField("locale", "must be ar, en or fa");
        }
        return locale;
    }

    Duration lifetime(Checkouts.Offer offer) {
        if (expiresIn == null) {
            return offer.usual();
        }
        if (expiresIn < offer.shortest().toSeconds()
                || expiresIn > offer.longest().toSeconds()) {
            throw new InvalidField(
                    "expires_in",
                    "must be from " + offer.shortest().toSeconds() + " to "
                            + offer.longest().toSeconds() + " seconds");
        }
        return Duration.ofSeconds(expiresIn);
    }

    /** @param appSchemes those that {@code return_url} may have besides http and https */
    PersonalDetails details(Set<String> appSchemes) {
        if (metadata != null && Codec.show(metadata).length > MAX_METADATA) {
            throw new InvalidField("metadata", "must be at most " + MAX_METADATA + " bytes of JSON");
        }
        return new PersonalDetails(
                customer == null ? PersonalDetails.NONE.customer() : customer.checked(),
                Fields.text("description", description, 1000),
                checkedReturnUrl(appSchemes),
                requireNonNullElse(metadata, Map.of()));
    }

    /** A form sends a box that was left empty as empty text. */
    private static @Nullable String given(String field, @Nullable String value) {
        String text = value == null ? "" : TypedText.withoutMarks(value);
        return text.isEmpty() ? null : Fields.name(field, text);
    }

    private @Nullable String checkedReturnUrl(Set<String> appSchemes) {
        String url = Fields.text("return_url", returnUrl, 2000);
        if (url == null) {
            return null;
        }
        try {
            URI parsed = new URI(url);
            String scheme = requireNonNullElse(parsed.getScheme(), "").toLowerCase(Locale.ROOT);
            if (appSchemes.contains(scheme) || (scheme.matches("https?") && parsed.getAuthority() != null)) {
                return url;
            }
        } catch (URISyntaxException e) {
            throw new InvalidField("return_url", "is not a URL: " + e.getReason());
        }
        throw new InvalidField(
                "return_url", "must be an http or https URL, or have one of the merchant's return_schemes");
    }
}
