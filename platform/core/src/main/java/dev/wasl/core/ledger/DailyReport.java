package dev.wasl.core.ledger;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;

/** What moved at a merchant's gateways on one day, by the gateways' time. Payments from wallets move nothing there. */
public record DailyReport(LocalDate date, String timezone, List<Row> data) {
    /** In minor units. Net is the change in what the gateway owes. */
    public record Row(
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
}
