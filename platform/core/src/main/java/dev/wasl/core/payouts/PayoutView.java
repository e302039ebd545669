package dev.wasl.core.payouts;

import dev.wasl.core.domain.Payout;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Currency;
import org.jspecify.annotations.Nullable;

@Schema(description = "Money that a gateway sent to the bank.")
public record PayoutView(
        String id,
        String provider,

        @Schema(description = "The gateway's id for it.") @Nullable
        String reference,

        Payout.Status status,
        long amount,
        Currency currency,
        Instant sentAt,

        @Schema(description = "The bank account that received it.") @Nullable
        String bank,

        @Nullable Instant depositedAt,

        @Schema(description = "When it failed or was cancelled.") @Nullable
        Instant reversedAt,

        @Nullable String reason,

        @Schema(description = "What it paid for. A list leaves this out.") @Nullable
        PayoutBreakdown breakdown) {
    /** In minor units. Each has the sign with which it counts, so that they add up to the payout's amount. */
    public record PayoutBreakdown(
            long charges,
            long refunds,
            long chargebacks,
            long fees,
            long tax,
            long accountFees,

            @Schema(description = "Earlier payouts that failed, and were paid again with this one.")
            long failedPayouts,

            @Schema(description = "What the gateway has not itemized.")
            long unexplained) {}

    static PayoutView of(Payout payout, String provider, @Nullable PayoutBreakdown breakdown) {
        Payout.Deposit deposit = payout.deposit();
        Payout.Reversal reversal = payout.reversal();
        return new PayoutView(
                payout.id(),
                provider,
                payout.reference(),
                payout.status(),
                payout.amount().minor(),
                payout.amount().currency(),
                payout.sentAt(),
                deposit == null ? null : deposit.bank(),
                deposit == null ? null : deposit.at(),
                reversal == null ? null : reversal.at(),
                reversal == null || reversal.reason().isEmpty() ? null : reversal.reason(),
                breakdown);
    }
}
