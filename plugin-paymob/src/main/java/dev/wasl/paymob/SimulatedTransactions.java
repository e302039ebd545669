package dev.wasl.paymob;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.Json;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A simulated account's books in Paymob's words. A sale's number is its order id. */
record SimulatedTransactions(PaymobSettings settings) {
    static final String INTEGRATION = "integration";
    /** A hold and what ends it are one transaction in the till, and two at Paymob. The hold's id is higher by this. */
    static final long HOLD_OFFSET = 1_000_000_000_000L;

    /** The public key stands for the account, so that its other keys can be rotated. */
    Map<String, Object> profile() {
        long id = Long.parseLong(
                        Signature.digestOf("SHA-256", settings.publicKey()).substring(0, 10), 16)
                + 1;
        return Json.object("id", id, "user", Map.of("id", owner()));
    }

    private long owner() {
        return Long.parseLong(requireNonNullElse(settings.owner(), "1"));
    }

    /** Oldest first. Paymob shows no disputes. */
    List<Transaction> visible(Sale sale) {
        return sale.transactions().stream()
                .filter(each -> each.kind() != Transaction.Kind.DISPUTE)
                .toList();
    }

    /** Oldest first: a hold, and its capture or void, or else the one transaction. */
    List<Map<String, Object>> rows(Sale sale, Transaction transaction) {
        Map<String, Object> own = render(sale, transaction);
        own.putAll(SimulatedSavedCards.declineOf(sale));
        if (transaction.stage() != Transaction.Stage.AUTHORIZED) {
            return List.of(own);
        }
        long id = transaction.number() + HOLD_OFFSET;
        boolean captured = transaction.movedMoney();
        Map<String, Object> hold = new LinkedHashMap<>(own);
        hold.putAll(Json.object(
                "id",
                id,
                "pending",
                false,
                "success",
                true,
                "is_auth",
                true,
                "amount_cents",
                sale.amount().minor(),
                "is_captured",
                captured,
                "captured_amount",
                captured ? transaction.amount().minor() : 0,
                "is_voided",
                transaction.status() == Transaction.Status.FAILED,
                "is_refunded",
                false,
                "refunded_amount_cents",
                0));
        own.putAll(Json.object(
                "success",
                true,
                "is_capture",
                captured,
                "is_void",
                !captured,
                "is_standalone_payment",
                false,
                "has_parent_transaction",
                true,
                "parent_transaction",
                id));
        return transaction.status() == Transaction.Status.PENDING ? List.of(hold) : List.of(hold, own);
    }

    List<Map<String, Object>> rows(Sale sale) {
        return visible(sale).stream().flatMap(each -> rows(sale, each).stream()).toList();
    }

    Map<String, Object> render(Sale sale, Transaction transaction) {
        boolean refund = transaction.kind() == Transaction.Kind.REFUND;
        boolean success = transaction.status() == Transaction.Status.SUCCEEDED;
        long refunded = success && !refund ? sale.refunded().minor() : 0;
        String integration = sale.details()
                .getOrDefault(
                        INTEGRATION, settings.integrations().values().iterator().next());
        return Json.object(
                "id",
                transaction.number(),
                "pending",
                transaction.status() == Transaction.Status.PENDING,
                "success",
                success,
                "amount_cents",
                transaction.amount().minor(),
                "currency",
                transaction.amount().currency().getCurrencyCode(),
                "created_at",
                DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS", Locale.ROOT)
                        .format(transaction.at().atZone(settings.region().zone)),
                "error_occured",
                false,
                "is_3d_secure",
                !refund,
                "is_auth",
                false,
                "is_capture",
                false,
                "is_standalone_payment",
                !refund,
                "is_void",
                false,
                "is_voided",
                false,
                "is_refund",
                refund,
                "is_refunded",
                refunded > 0,
                "refunded_amount_cents",
                refunded,
                "has_parent_transaction",
                refund,
                "parent_transaction",
                refund ? sale.charge().orElseThrow().number() : null,
                "integration_id",
                Long.valueOf(integration),
                "is_live",
                settings.live(),
                "owner",
                owner(),
                "order",
                Json.object(
                        "id",
                        sale.number(),
                        "merchant_order_id",
                        sale.reference(),
                        "amount_cents",
                        sale.amount().minor()),
                "source_data",
                Json.object("type", "card", "sub_type", "Visa", "pan", "1111"));
    }

    Notice callback(Sale sale, Transaction transaction, Instant now) {
        List<Map<String, Object>> rows = rows(sale, transaction);
        Map<String, Object> object = rows.get(rows.size() - 1);
        String signed = new PaymobTransaction(Json.parse(Json.write(object))).signedText("false");
        String hmac =
                Signature.hmacOf(Callback.ALGORITHM, settings.hmacSecrets().get(0), signed.getBytes(UTF_8));
        byte[] body = Json.write(Json.object("type", "TRANSACTION", "obj", object));
        return new Notice(Map.of("content-type", "application/json"), "hmac=" + hmac, body, now);
    }
}
