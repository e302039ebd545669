package dev.wasl.core.payouts;

import dev.wasl.core.support.Amount;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Currency;
import org.jspecify.annotations.Nullable;

@Schema(description = "A payout that no report or statement brings.")
public record NewPayout(
        String provider,

        @Schema(description = "What the bank is to receive.") @Amount
        Long amount,

        @Schema(implementation = Currency.class) String currency,

        @Schema(format = "date", description = "The day on which the gateway sent it.")
        String date,

        @Schema(description = "The gateway's id for it.") @Nullable
        String reference,

        @Schema(description = "Fees that the gateway kept and that no statement has booked.") @Nullable
        Long fee,

        @Schema(description = "The tax on those fees.") @Nullable
        Long tax) {}
