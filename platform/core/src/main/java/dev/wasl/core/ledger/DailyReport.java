package dev.wasl.core.ledger;

import java.time.LocalDate;
import java.util.Currency;
import java.util.List;

/** What moved at a merchant's gateways on one day, by the gateways' time. Payments from wallets move nothing there. */
public record DailyReport(LocalDate date, String timezone, List<Row> data) {
    /**
     * In minor units. Net is gross less refunds, fees and disputes, so it is the change in what the gateway owes.
     *
     * @param held the change in money that pays no order; it is a part of the gross
     */
    public record Row(
            String provider,
            boolean simulated,
            Currency currency,
            long gross,
            long refunds,
            long fees,
            long disputes,
            long held,
            long net) {}
}
