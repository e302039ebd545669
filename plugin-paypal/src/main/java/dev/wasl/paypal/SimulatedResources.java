package dev.wasl.paypal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.simulator.IdFormat;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Transaction;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A till's sales and transactions, as PayPal shows them. */
final class SimulatedResources {
    static final IdFormat ORDERS = new IdFormat("5O", 15);
    static final IdFormat CAPTURES = new IdFormat("8C", 15);
    static final IdFormat AUTHORIZATIONS = new IdFormat("0A", 15);
    static final IdFormat REFUNDS = new IdFormat("1R", 15);
    static final IdFormat DISPUTES = new IdFormat("PP-D-", 1);

    /** A till's refund with this request id is a reversal by PayPal, which its order does not list. */
    static final String REVERSAL = "reversal";

    private SimulatedResources() {}

    static Map<String, Object> order(Sale sale) {
        List<Transaction> attempts = all(sale, Transaction.Kind.PAYMENT)
                .filter(each -> each.stage() != Transaction.Stage.APPROVED)
                .toList();
        Object payments = Json.object(
                "authorizations",
                        attempts.stream()
                                .filter(each -> each.stage() == Transaction.Stage.AUTHORIZED)
                                .map(each -> authorization(sale, each))
                                .toList(),
                "captures",
                        attempts.stream()
                                .filter(each -> !isHold(each))
                                .map(each -> attempt(sale, each))
                                .toList(),
                "refunds",
                        refunds(sale)
                                .filter(each -> !REVERSAL.equals(each.requestId()))
                                .map(each -> refund(sale, each))
                                .toList());
        Object unit = Json.object("amount", amount(sale.amount()), "custom_id", sale.reference(), "payments", payments);
        Object source = Map.of("paypal", Map.of("attributes", Map.of("vault", Map.of("id", Simulator.CARD_TOKEN))));
        String status =
                isCompleted(sale) ? "COMPLETED" : sale.approval().isPresent() ? "APPROVED" : "PAYER_ACTION_REQUIRED";
        return Json.object(
                "id",
                ORDERS.format(sale.number()),
                "intent",
                sale.rules().contains(Sale.Rule.HOLD) ? "AUTHORIZE" : "CAPTURE",
                "status",
                status,
                "payment_source",
                source,
                "purchase_units",
                List.of(unit));
    }

    static boolean isCompleted(Sale sale) {
        return sale.finalDecline().isPresent()
                || all(sale, Transaction.Kind.PAYMENT)
                        .anyMatch(each -> each.stage() != Transaction.Stage.APPROVED
                                && each.status() != Transaction.Status.FAILED);
    }

    static boolean isHold(Transaction payment) {
        return payment.stage() == Transaction.Stage.AUTHORIZED && payment.status() != Transaction.Status.SUCCEEDED;
    }

    static Map<String, Object> authorization(Sale sale, Transaction hold) {
        String status = switch (hold.status()) {
            case PENDING -> "CREATED";
            case SUCCEEDED -> "CAPTURED";
            case FAILED -> "VOIDED";
        };
        Map<String, Object> shown =
                resource(AUTHORIZATIONS, hold, status, "/v2/checkout/orders/" + ORDERS.format(sale.number()));
        shown.putAll(Json.object("amount", amount(sale.amount()), "custom_id", sale.reference()));
        return shown;
    }

    /** A capture or an authorization. */
    static Map<String, Object> attempt(Sale sale, Transaction payment) {
        if (isHold(payment)) {
            return authorization(sale, payment);
        }
        long returned = refunds(sale)
                .filter(Transaction::movedMoney)
                .mapToLong(each -> each.amount().minor())
                .sum();
        String status = switch (payment.status()) {
            case PENDING -> "PENDING";
            case FAILED -> "DECLINED";
            case SUCCEEDED ->
                returned == 0 ? "COMPLETED" : returned < payment.amount().minor() ? "PARTIALLY_REFUNDED" : "REFUNDED";
        };
        Map<String, Object> attempt =
                resource(CAPTURES, payment, status, "/v2/checkout/orders/" + ORDERS.format(sale.number()));
        attempt.put("custom_id", sale.reference());
        return attempt;
    }

    /** A lost dispute shows as a refund too. */
    static Stream<Transaction> refunds(Sale sale) {
        return sale.transactions().stream()
                .filter(each -> each.kind() == Transaction.Kind.REFUND
                        || (each.kind() == Transaction.Kind.DISPUTE && each.status() == Transaction.Status.SUCCEEDED));
    }

    static Map<String, Object> refund(Sale sale, Transaction refund) {
        String status = refund.status() == Transaction.Status.SUCCEEDED
                ? "COMPLETED"
                : refund.status().name();
        Map<String, Object> shown = resource(REFUNDS, refund, status, "/v2/payments/captures/" + captureId(sale));
        String requestId = refund.requestId();
        shown.put(
                "custom_id",
                requestId == null || requestId.equals(REVERSAL) ? sale.reference() : PayPalRefunds.PREFIX + requestId);
        return shown;
    }

    static Map<String, Object> dispute(Sale sale, Transaction dispute) {
        Object outcome = switch (dispute.status()) {
            case PENDING -> null;
            case SUCCEEDED ->
                Json.object("outcome_code", "RESOLVED_BUYER_FAVOUR", "amount_refunded", amount(dispute.amount()));
            case FAILED -> Json.object("outcome_code", "RESOLVED_SELLER_FAVOUR");
        };
        return Json.object(
                "dispute_id",
                DISPUTES.format(dispute.number()),
                "create_time",
                dispute.at().toString(),
                "update_time",
                dispute.at().toString(),
                "disputed_transactions",
                List.of(Map.of("seller_transaction_id", captureId(sale))),
                "status",
                outcome == null ? "WAITING_FOR_SELLER_RESPONSE" : "RESOLVED",
                "dispute_amount",
                amount(dispute.amount()),
                "dispute_life_cycle_stage",
                "CHARGEBACK",
                "dispute_outcome",
                outcome);
    }

    static String captureId(Sale sale) {
        return CAPTURES.format(sale.charge().orElseThrow().number());
    }

    static Stream<Transaction> all(Sale sale, Transaction.Kind kind) {
        return sale.transactions().stream().filter(each -> each.kind() == kind);
    }

    private static Map<String, Object> resource(IdFormat ids, Transaction transaction, String status, String parent) {
        Object up = Json.object("rel", "up", "href", "https://api.sandbox.paypal.com" + parent);
        return Json.object(
                "id",
                ids.format(transaction.number()),
                "status",
                status,
                "amount",
                amount(transaction.amount()),
                "create_time",
                transaction.at().toString(),
                "links",
                List.of(up));
    }

    private static Object amount(Money money) {
        return Json.object(
                "currency_code",
                money.currency().getCurrencyCode(),
                "value",
                money.major().toPlainString());
    }
}
