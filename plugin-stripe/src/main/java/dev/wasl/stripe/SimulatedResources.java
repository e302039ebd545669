package dev.wasl.stripe;

import dev.wasl.spi.Json;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction;
import dev.wasl.spi.simulator.Transaction.Kind;
import dev.wasl.spi.simulator.Transaction.Status;
import java.net.URI;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A till's sales as Stripe's objects. An id ends in the number of its sale or transaction. */
final class SimulatedResources {
    private static final int FEE_PERCENT = 3;

    private SimulatedResources() {}

    static String intentId(Sale sale) {
        return "pi_" + sale.number();
    }

    static Stream<Transaction> newestFirst(Sale sale, Kind kind) {
        return sale.transactions().stream()
                .filter(each -> each.kind() == kind)
                .sorted(Comparator.comparingLong(Transaction::number).reversed());
    }

    static Map<String, Object> session(Sale sale, @Nullable URI page, boolean expanded) {
        Object intent = expanded ? intent(sale, true) : intentId(sale);
        return Json.object(
                "id",
                "cs_test_" + sale.number(),
                "object",
                "checkout.session",
                "mode",
                "payment",
                "status",
                switch (wasHeld(sale) ? Sale.Status.PAID : status(sale)) {
                    case OPEN -> "open";
                    case PAID -> "complete";
                    case EXPIRED, CANCELLED -> "expired";
                },
                "payment_status",
                sale.charge().isPresent() ? "paid" : "unpaid",
                "amount_total",
                Amounts.write(sale.amount()),
                "currency",
                Amounts.code(sale.amount()),
                "payment_intent",
                sale.transactions().isEmpty() ? null : intent,
                "client_reference_id",
                sale.details().get("client_reference_id"),
                "metadata",
                metadata(sale, "metadata["),
                "expires_at",
                sale.expiresAt().getEpochSecond(),
                "url",
                page == null || sale.status() != Sale.Status.OPEN ? null : page.toString());
    }

    static Map<String, Object> intent(Sale sale, boolean expanded) {
        return SimulatedSavedCards.complete(plainIntent(sale, expanded), sale);
    }

    private static Map<String, Object> plainIntent(Sale sale, boolean expanded) {
        Optional<Transaction> latest =
                sale.charge().or(() -> newestFirst(sale, Kind.PAYMENT).findFirst());
        Status attempt = latest.map(Transaction::status).orElse(Status.FAILED);
        String underWay = latest.filter(each -> each.stage() == Transaction.Stage.AUTHORIZED)
                        .isPresent()
                ? "requires_capture"
                : "processing";
        return Json.object(
                "id",
                intentId(sale),
                "object",
                "payment_intent",
                "status",
                switch (status(sale)) {
                    case OPEN -> attempt == Status.PENDING ? underWay : "requires_payment_method";
                    case PAID -> "succeeded";
                    case EXPIRED, CANCELLED -> "canceled";
                },
                "amount",
                Amounts.write(sale.amount()),
                "capture_method",
                sale.rules().contains(Sale.Rule.HOLD) ? "manual" : "automatic_async",
                "amount_received",
                sale.charge().map(charge -> Amounts.write(charge.amount())).orElse(0L),
                "currency",
                Amounts.code(sale.amount()),
                "metadata",
                metadata(sale, "payment_intent_data[metadata]["),
                "latest_charge",
                latest.map(each -> expanded ? withRefunds(sale, each) : "ch_" + each.number())
                        .orElse(null));
    }

    /** A charge, a refund or a dispute. */
    static Map<String, Object> of(Sale sale, Transaction transaction) {
        long number = transaction.number();
        String status = transaction.status().name().toLowerCase(Locale.ROOT);
        Map<String, Object> resource = switch (transaction.kind()) {
            case PAYMENT ->
                Json.object(
                        "id",
                        "ch_" + number,
                        "object",
                        "charge",
                        "status",
                        status,
                        "amount_refunded",
                        Amounts.write(sale.refunded()),
                        "disputed",
                        newestFirst(sale, Kind.DISPUTE).findAny().isPresent(),
                        "metadata",
                        metadata(
                                sale,
                                sale.rules().contains(Sale.Rule.SAVED_CARD)
                                        ? "metadata["
                                        : "payment_intent_data[metadata]["),
                        "payment_method_details",
                        Json.object("type", "card", "card", Map.of("last4", "4242")));
            case REFUND ->
                Json.object(
                        "id",
                        "re_" + number,
                        "object",
                        "refund",
                        "status",
                        status,
                        "metadata",
                        Json.object(Resources.REFUND_KEY, transaction.requestId()));
            case DISPUTE ->
                Json.object(
                        "id",
                        "du_" + number,
                        "object",
                        "dispute",
                        "status",
                        switch (transaction.status()) {
                            case PENDING -> "needs_response";
                            case SUCCEEDED -> "lost";
                            case FAILED -> "won";
                        });
        };
        resource.putAll(Json.object(
                "amount", Amounts.write(transaction.amount()),
                "currency", Amounts.code(transaction.amount()),
                "payment_intent", intentId(sale),
                "created", transaction.at().getEpochSecond()));
        if (wasHeld(sale) && transaction.stage() == Transaction.Stage.AUTHORIZED) {
            resource.putAll(ofHold(sale, transaction));
        } else if (wasHeld(sale) && transaction.kind() == Kind.REFUND) {
            resource.put("balance_transaction", Map.of("reporting_category", "refund"));
        }
        return resource;
    }

    static boolean wasHeld(Sale sale) {
        return sale.rules().contains(Sale.Rule.HOLD) && sale.authorization().isPresent();
    }

    /** A hold's charge has succeeded whatever becomes of it, and keeps the amount that was held. */
    private static Map<String, Object> ofHold(Sale sale, Transaction hold) {
        Object card = Json.object(
                "last4",
                "4242",
                "capture_before",
                hold.at().plus(Duration.ofDays(7)).getEpochSecond());
        return Json.object(
                "status",
                "succeeded",
                "amount",
                Amounts.write(sale.amount()),
                "amount_captured",
                hold.movedMoney() ? Amounts.write(hold.amount()) : 0,
                "payment_method_details",
                Json.object("type", "card", "card", card));
    }

    /** Newest first: a failed refund or a dispute that was won has a second one that undoes the first. */
    static Stream<Map<String, Object>> balanceTransactions(Sale sale, Transaction transaction, boolean expanded) {
        Map<String, Object> movement = balanceTransaction(sale, transaction, expanded);
        if (transaction.status() != Status.FAILED) {
            return Stream.of(movement);
        }
        long amount = Amounts.write(transaction.amount());
        Map<String, Object> reversal = new LinkedHashMap<>(movement);
        reversal.putAll(Json.object(
                "id",
                movement.get("id") + "r",
                "amount",
                amount,
                "net",
                amount,
                "reporting_category",
                transaction.kind() == Kind.REFUND ? "refund_failure" : "dispute_reversal"));
        return Stream.of(reversal, movement);
    }

    private static Map<String, Object> balanceTransaction(Sale sale, Transaction transaction, boolean expanded) {
        boolean charge = transaction.kind() == Kind.PAYMENT;
        long amount = Amounts.write(transaction.amount()) * (charge ? 1 : -1);
        long fee = charge ? amount * FEE_PERCENT / 100 : 0;
        Map<String, Object> source = of(sale, transaction);
        return Json.object(
                "id",
                "txn_" + transaction.number(),
                "object",
                "balance_transaction",
                "reporting_category",
                source.get("object"),
                "amount",
                amount,
                "fee",
                fee,
                "net",
                amount - fee,
                "currency",
                Amounts.code(transaction.amount()),
                "created",
                transaction.at().getEpochSecond(),
                "source",
                expanded ? source : source.get("id"));
    }

    /** One page of a list that is already newest first. */
    static Map<String, Object> page(Stream<Map<String, Object>> items, Map<String, String> query) {
        int limit = Integer.parseInt(query.getOrDefault("limit", "10"));
        String after = query.get("starting_after");
        List<Map<String, Object>> rest = (after == null
                        ? items
                        : items.dropWhile(item -> !after.equals(item.get("id"))).skip(1))
                .limit(limit + 1L)
                .toList();
        return Json.object(
                "object", "list", "data", rest.stream().limit(limit).toList(), "has_more", rest.size() > limit);
    }

    /** A pending attempt that is settled later pays the sale, whatever its own status says. */
    private static Sale.Status status(Sale sale) {
        return sale.charge().isPresent() ? Sale.Status.PAID : sale.status();
    }

    private static Object withRefunds(Sale sale, Transaction payment) {
        Map<String, Object> charge = of(sale, payment);
        charge.put("refunds", page(newestFirst(sale, Kind.REFUND).map(each -> of(sale, each)), Map.of()));
        return charge;
    }

    static Map<String, String> metadata(Sale sale, String prefix) {
        Map<String, String> metadata = new TreeMap<>();
        sale.details().forEach((name, value) -> {
            if (name.startsWith(prefix) && name.endsWith("]")) {
                metadata.put(name.substring(prefix.length(), name.length() - 1), value);
            }
        });
        return metadata;
    }
}
