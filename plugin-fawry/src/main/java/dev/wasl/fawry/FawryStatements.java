package dev.wasl.fawry;

import dev.wasl.spi.call.StatementLayout;
import dev.wasl.spi.call.StatementLayout.Content;
import dev.wasl.spi.call.Statements;
import java.util.List;

/** The settlement export of Fawry's dashboard. Sales and refunds are columns, and no column names the currency. */
final class FawryStatements implements Statements<FawrySettings> {
    private static final StatementLayout SETTLEMENT = StatementLayout.of(
                    "Fawry settlement", "SETTLEMENTNO", "SETTLEMENT_DATE", "ORDER_REF_NUMBER", "ORDER_AMOUNT")
            .column(Content.TRANSACTION_ID, "ORDER_REF_NUMBER")
            .column(Content.DATE, "TRXDATE")
            .column(Content.AMOUNT, "ORDER_AMOUNT")
            .column(Content.REFUND_AMOUNT, "REFUND_AMOUNT")
            .column(Content.FEE, "MERCHANT_COMMISSION")
            .column(Content.NET, "NETAMOUNT")
            .column(Content.REFUND_NET, "NETAMOUNT_REFUND")
            .column(Content.PAYOUT_ID, "SETTLEMENTNO")
            .column(Content.PAYOUT_DATE, "SETTLEMENT_DATE")
            .inCurrency("EGP")
            .withDayFirst();

    @Override
    public List<StatementLayout> layouts() {
        return List.of(SETTLEMENT);
    }
}
