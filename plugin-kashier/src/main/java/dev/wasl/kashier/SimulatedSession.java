package dev.wasl.kashier;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Transaction;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A sale in each of the shapes that Kashier gives it. */
record SimulatedSession(KashierSettings settings, Sale sale) {
    private static final Map<String, Object> CARD =
            Json.object("maskedCard", "512345******2346", "cardDataToken", Simulator.CARD_TOKEN);

    static String orderId(Transaction payment) {
        return "order-" + payment.number();
    }

    Stream<Transaction> transactions() {
        return sale.transactions().stream().filter(each -> each.kind() != Transaction.Kind.DISPUTE);
    }

    Map<String, Object> status() {
        Optional<Transaction> latest = sale.charge().or(() -> attempts().reduce((earlier, later) -> later));
        String status = switch (sale.charge().isPresent() ? Sale.Status.PAID : sale.status()) {
            case OPEN -> latest.map(SimulatedSession::orderStatus).orElse("CREATED");
            case PAID ->
                sale.refunded().minor() == 0
                        ? "PAID"
                        : sale.refunded().equals(sale.amount()) ? "REFUNDED" : "PARTIALLY_REFUNDED";
            case EXPIRED -> "EXPIRED";
            case CANCELLED -> "ABANDONED";
        };
        return Json.object(
                "status", status,
                "merchantOrderId", sale.reference(),
                "orderId", latest.map(SimulatedSession::orderId).orElse("NA"),
                "amount", number(sale.amount()),
                "currency", currency(),
                "method", method(),
                "capturedAmount", sale.charge().isPresent() ? number(sale.amount()) : BigDecimal.ZERO,
                "refundedAmount", number(sale.refunded()),
                "sourceOfFunds", CARD,
                "history", transactions().map(this::step).toList());
    }

    /** These stay CAPTURED after a refund, which is the less helpful of the two behaviours reported. */
    Stream<Map<String, Object>> orders() {
        return attempts()
                .map(attempt -> Json.object(
                        "status", orderStatus(attempt),
                        "merchantOrderId", sale.reference(),
                        "orderId", orderId(attempt),
                        "sessionId", Long.toString(sale.number()),
                        "order", Json.object("amount", number(sale.amount()), "currency", currency()),
                        "method", method(),
                        "sourceOfFunds", Map.of("cardInfo", CARD),
                        "merchantDetails", merchantDetails(),
                        "transactions", List.of(step(attempt))));
    }

    Map<String, Object> row(Transaction transaction) {
        return Json.object(
                "id",
                orderOf(transaction),
                "transactionId",
                "TX-" + transaction.number(),
                "merchantOrderId",
                sale.reference(),
                "type",
                transaction.kind().name(),
                "status",
                isHeld(transaction) ? "Approved" : word(transaction, "Approved", "Rejected", "Unknown"),
                "lastStatus",
                isHeld(transaction) ? "AUTHORIZED" : null,
                "amount",
                number(transaction.amount()),
                "currency",
                currency(),
                "date",
                transaction.at().toString());
    }

    Map<String, Object> webhook(Transaction transaction) {
        Map<String, Object> data = Json.object(
                "merchantOrderId", sale.reference(),
                "kashierOrderId", orderOf(transaction),
                "orderReference", "TEST-ORD-" + sale.number(),
                "transactionId", "TX-" + transaction.number(),
                "status", result(transaction),
                "method", method(),
                "amount", number(transaction.amount()),
                "currency", currency(),
                "transactionResponseCode", word(transaction, "00", "05", "09"),
                "channel", "online | e-commerce",
                "creationDate", transaction.at().toString(),
                "sourceOfFunds", Map.of("cardInfo", CARD),
                "merchantDetails", merchantDetails(),
                "signatureKeys", Webhook.ALWAYS_SIGNED);
        return Json.object("platform", "kashier", "event", operation(transaction), "data", data);
    }

    private Map<String, Object> step(Transaction transaction) {
        return Json.object(
                "orderId", orderOf(transaction),
                "transactionId", "TX-" + transaction.number(),
                "operation", operation(transaction),
                "status", result(transaction),
                "amount", number(transaction.amount()),
                "date", transaction.at().toString());
    }

    private Stream<Transaction> attempts() {
        return transactions().filter(each -> each.kind() == Transaction.Kind.PAYMENT);
    }

    private String orderOf(Transaction transaction) {
        return orderId(
                transaction.kind() == Transaction.Kind.PAYMENT
                        ? transaction
                        : sale.charge().orElse(transaction));
    }

    private Map<String, Object> merchantDetails() {
        return Json.object(
                "merchantId",
                settings.merchantId(),
                "apiKey",
                settings.paymentApiKeys().get(0).reveal());
    }

    private String method() {
        return sale.details().getOrDefault("method", "card");
    }

    private String currency() {
        return sale.amount().currency().getCurrencyCode();
    }

    private static String orderStatus(Transaction attempt) {
        return isHeld(attempt) ? "AUTHORIZED" : word(attempt, "CAPTURED", "FAILED", "PENDING");
    }

    /** An authorisation is a step that succeeded, though no money moved. */
    static String result(Transaction transaction) {
        return isHeld(transaction) ? "SUCCESS" : word(transaction, "SUCCESS", "FAILURE", "PENDING");
    }

    private static boolean isHeld(Transaction transaction) {
        return transaction.stage() == Transaction.Stage.AUTHORIZED
                && transaction.status() == Transaction.Status.PENDING;
    }

    private static String operation(Transaction transaction) {
        if (isHeld(transaction)) {
            return "authorize";
        }
        return transaction.kind() == Transaction.Kind.PAYMENT ? "pay" : "refund";
    }

    private static String word(Transaction transaction, String succeeded, String failed, String pending) {
        return switch (transaction.status()) {
            case SUCCEEDED -> succeeded;
            case FAILED -> failed;
            case PENDING -> pending;
        };
    }

    /** Kashier never pads: 75.5, not 75.50. */
    private static BigDecimal number(Money amount) {
        return amount.major().stripTrailingZeros();
    }
}
