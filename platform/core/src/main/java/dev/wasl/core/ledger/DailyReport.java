package dev.wasl.core.ledger;

import dev.wasl.core.support.Page;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What moved at a merchant's gateways on one day, by the gateways' time. Payments from wallets move nothing there. */
public record DailyReport(
        LocalDate date,

        @Schema(description = "Null across a partner's merchants, whose days are each their own.") @Nullable
        String timezone,

        List<Row> data,

        @Schema(description = "Across a partner's merchants, pass it as `after` for the next ones.") @Nullable
        String next) {
    /** In minor units. Net is the change in what the gateway owes. */
    public record Row(
            String merchant,
            String provider,
            boolean simulated,
            Currency currency,
            long gross,
            long refunds,
            long fees,
            long disputes,

            @Schema(description = "The change in money that pays no order; a part of the gross.")
            long held,

            @Schema(description = "Gross less refunds, fees and disputes.")
            long net) {}

    public static DailyReport across(LocalDate date, Page<DailyReport> merchants) {
        return new DailyReport(
                date,
                null,
                merchants.data().stream()
                        .flatMap(report -> report.data().stream())
                        .toList(),
                merchants.next());
    }
}
