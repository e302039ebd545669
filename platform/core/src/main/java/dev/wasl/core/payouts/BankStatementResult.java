package dev.wasl.core.payouts;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;

/** What a bank statement showed. Each credit is ticked off now, was before, or is unmatched. */
public record BankStatementResult(
        String bank,
        long credits,

        @Schema(description = "The payouts that it marked as deposited.")
        List<PayoutView> deposited,

        @Schema(description = "Credits whose payouts were marked before.")
        long alreadyDeposited,

        long unmatchedCount,

        @Schema(description = "The first 100 credits that match no payout in transit. Nothing is booked for them.")
        List<UnmatchedCredit> unmatched) {
    static final int MAX_LISTED = 100;

    public record UnmatchedCredit(LocalDate date, long amount, Currency currency, String description) {}
}
