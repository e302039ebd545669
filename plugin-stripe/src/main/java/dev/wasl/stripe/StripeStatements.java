package dev.wasl.stripe;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.call.Reports.Kind;
import dev.wasl.spi.call.StatementLayout;
import dev.wasl.spi.call.StatementLayout.Content;
import dev.wasl.spi.call.Statements;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Dashboard's exports. Most name a charge {@code ch_…} or {@code py_…}, where Wasl keeps its PaymentIntent. */
final class StripeStatements implements Statements<StripeSettings> {
    /** A charge, or a refund or dispute of one. */
    private static final Pattern ALIAS = Pattern.compile("(ch|py|re|pyr|dp|du)_");

    private static final StatementLayout BALANCE_HISTORY = StatementLayout.of(
                    "Stripe balance history", "id", "Type", "Source", "Amount", "Fee", "Net", "Created (UTC)")
            .column(Content.TRANSACTION_ID, "Source", "id")
            .column(Content.FEE_ID, "id")
            .column(Content.TYPE, "Type")
            .column(Content.AMOUNT, "Customer Facing Amount", "Amount")
            .column(Content.CURRENCY, "Customer Facing Currency", "Currency")
            .column(Content.SETTLED_AMOUNT, "Amount")
            .column(Content.SETTLED_CURRENCY, "Currency")
            .column(Content.FEE, "Fee")
            .column(Content.DATE, "Created (UTC)")
            .column(Content.PAYOUT_ID, "Transfer")
            .type(Kind.CHARGE, "charge", "payment")
            .type(Kind.REFUND, "refund", "payment_refund", "refund_failure")
            .type(Kind.CHARGEBACK, "adjustment")
            .type(Kind.FEE, "stripe_fee", "stripe_fx_fee", "tax_fee")
            .type(Kind.PAYOUT, "payout")
            .type(Kind.PAYOUT_FAILURE, "payout_failure", "payout_cancel")
            .ignoring(
                    "payment_failure_refund",
                    "reserved_funds",
                    "reserve_transaction",
                    "payout_minimum_balance_hold",
                    "payout_minimum_balance_release")
            .inTimezone(ZoneOffset.UTC)
            .withSigns();

    private static final StatementLayout PAYMENTS = StatementLayout.of(
                    "Stripe payments", "id", "Amount", "Amount Refunded", "Currency", "Status")
            .column(Content.TRANSACTION_ID, "PaymentIntent ID", "id")
            .column(Content.REFERENCE, Resources.REFERENCE_KEY + " (metadata)")
            .column(Content.TYPE, "Status")
            .column(Content.AMOUNT, "Amount")
            .column(Content.CURRENCY, "Currency")
            .column(Content.REFUNDED_TOTAL, "Amount Refunded")
            .column(Content.SETTLED_AMOUNT, "Converted Amount")
            .column(Content.SETTLED_CURRENCY, "Converted Currency")
            .column(Content.FEE, "Fee")
            .column(Content.TAX, "Taxes On Fee")
            .column(Content.DATE, "Created date (UTC)", "Created (UTC)")
            .column(Content.PAYOUT_ID, "Transfer")
            .type(Kind.CHARGE, "Paid", "Succeeded", "Refunded", "Partially Refunded", "Disputed")
            .ignoring(
                    "Failed",
                    "Pending",
                    "Uncaptured",
                    "canceled",
                    "processing",
                    "requires_action",
                    "requires_capture",
                    "requires_confirmation",
                    "requires_payment_method")
            .inTimezone(ZoneOffset.UTC);

    @Override
    public List<StatementLayout> layouts() {
        return List.of(BALANCE_HISTORY, PAYMENTS, itemized("_utc").inTimezone(ZoneOffset.UTC), itemized(""));
    }

    @Override
    public boolean isAlias(String id) {
        return ALIAS.matcher(id).lookingAt();
    }

    @Override
    public Outcome<Aliases> aliases(Account<StripeSettings> account, Reports.Request request) {
        return StripeReports.movements(account, request).map(page -> {
            Map<String, String> charges = new HashMap<>();
            for (Json movement : page.get("data").list()) {
                Json source = movement.get("source");
                if (source.isObject()) {
                    Stream.of(source, source.get("charge"))
                            .flatMap(named -> Resources.id(named).stream())
                            .filter(this::isAlias)
                            .forEach(alias -> charges.put(alias, Resources.chargeId(source)));
                }
            }
            return new Aliases(charges, Api.next(page));
        });
    }

    /** The itemized balance and payout reconciliation reports. Their times are in UTC or in the zone that was chosen. */
    private static StatementLayout itemized(String zone) {
        return StatementLayout.of(
                        "Stripe itemized report",
                        "balance_transaction_id",
                        "reporting_category",
                        "gross",
                        "created" + zone)
                .column(Content.TRANSACTION_ID, "payment_intent_id", "charge_id", "source_id", "balance_transaction_id")
                .column(Content.FEE_ID, "balance_transaction_id")
                .column(Content.TYPE, "reporting_category")
                .column(Content.AMOUNT, "customer_facing_amount", "gross")
                .column(Content.CURRENCY, "customer_facing_currency", "currency")
                .column(Content.SETTLED_AMOUNT, "gross")
                .column(Content.SETTLED_CURRENCY, "currency")
                .column(Content.FEE, "fee")
                .column(Content.NET, "net")
                .column(Content.DATE, "created" + zone)
                .column(Content.PAYOUT_ID, "automatic_payout_id")
                .column(Content.PAYOUT_DATE, "automatic_payout_effective_at" + zone, "automatic_payout_effective_at")
                .type(Kind.REFUND, "refund", "refund_failure")
                .type(Kind.CHARGEBACK, "dispute", "dispute_reversal")
                .type(Kind.FEE, "tax", "network_cost")
                .type(Kind.PAYOUT_FAILURE, "payout_reversal")
                .ignoring("charge_failure", "partial_capture_reversal", "other_adjustment")
                .withSigns();
    }
}
