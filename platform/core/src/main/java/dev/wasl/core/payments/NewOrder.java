package dev.wasl.core.payments;

import dev.wasl.core.support.Amount;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request for an order, as it arrived. */
public record NewOrder(
        @Schema(description = "Your name for what is being paid for. An order is paid once.", maxLength = 200)
        String order,

        @Amount Long amount,

        @Schema(description = "An ISO 4217 code, in either case.", pattern = "^[A-Za-z]{3}$")
        String currency,

        NewPayment.@Nullable NewCustomer customer,
        @Schema(maxLength = 1000) @Nullable String description,

        @Schema(description = "Where the payer goes once paid, with `payment` and `order` added.", maxLength = 2000)
        @Nullable
        String returnUrl,

        @Schema(description = "The wallet to top up.", maxLength = 200) @Nullable
        String wallet,

        @Schema(description = "The only method that the payer may use.", maxLength = 200) @Nullable
        String method,

        @Schema(description = "Seconds; a day by default. This expiry is final.", minimum = "1", maximum = "2592000")
        @Nullable
        Long expiresIn,

        @Schema(allowableValues = {"ar", "en", "fa"}) @Nullable
        String locale,

        @Schema(description = "Yours to use: at most 8,192 bytes of JSON.") @Nullable
        Map<String, Object> metadata,

        @Schema(description = "Those that the payer may choose from; by default, all of the merchant's.") @Nullable
        List<String> providers,

        @Schema(
                description = "`manual` only holds the money, until you capture or cancel the payment.",
                allowableValues = {"automatic", "manual"})
        @Nullable
        String capture,

        @Schema(description = "Keeps the card that pays, for `customer.id`. The payer is told first.") @Nullable
        Boolean save) {

    /** For the checks of the fields that the two share. */
    NewPayment asPayment() {
        return new NewPayment(
                "",
                order,
                amount,
                currency,
                customer,
                description,
                returnUrl,
                wallet,
                method,
                expiresIn,
                locale,
                metadata,
                null,
                null,
                capture,
                save);
    }
}
