package dev.wasl.core.cards;

import dev.wasl.core.support.Fields;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.SavedCards;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/** A request to import a token, as it arrived. */
public record NewPaymentMethod(
        @Schema(description = "The provider whose account issued the token.")
        String provider,

        @Schema(description = "Your id for the customer.", maxLength = 200)
        String customer,

        @Schema(description = "The gateway's token. Never a card number.", maxLength = SavedCards.Card.MAX_TOKEN_LENGTH)
        String token,

        @Schema(description = "The card's last month, such as `2030-12`.", pattern = NewPaymentMethod.MONTH) @Nullable
        String expires,

        @Schema(description = "To show, such as `visa`.", maxLength = 40) @Nullable
        String brand,

        @Schema(description = "To show.", pattern = "^\\d{4}$") @Nullable
        String lastFour) {

    static final String MONTH = "^\\d{4}-(0[1-9]|1[0-2])$";

    SavedCards.Card card() {
        String text = Fields.required("token", Fields.text("token", token, SavedCards.Card.MAX_TOKEN_LENGTH));
        require(text.matches("\\p{Graph}+"), "token", "must be printable ASCII, without spaces");
        require(expires == null || expires.matches(MONTH), "expires", "must be a month such as 2030-12");
        SavedCards.Card card = new SavedCards.Card(
                new Secret(text), brand, lastFour, expires == null ? null : YearMonth.parse(expires));
        require(brand == null || card.brand() != null, "brand", "must be a name such as visa");
        require(lastFour == null || card.lastFour() != null, "last_four", "must be four digits");
        return card;
    }

    private static void require(boolean holds, String field, String problem) {
        if (!holds) {
            throw new InvalidField(field, problem);
        }
    }

    @Override
    public String toString() {
        return "a token for " + provider;
    }
}
