package dev.wasl.paymob;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells what a verified callback proves from what it only suggests. */
final class PaymobNotices {
    private PaymobNotices() {}

    static Reading read(Notice notice, PaymobSettings settings) {
        Callback callback = Callback.of(notice);
        List<Callback.Signed> transactions = callback.transactions();
        if (transactions.isEmpty()) {
            Json body = notice.json();
            return Reading.of(intentionHint(body).stream().toList())
                    .storing(Tokens.masked(body.without("token", "client_secret")));
        }
        // The host knows only that some part of a split payment verifies.
        List<Finding> findings = transactions.stream()
                .filter(signed -> transactions.size() == 1
                        || settings.hmacSecrets().stream().anyMatch(signed.signature()::isMadeWith))
                .map(signed -> finding(signed.transaction(), callback.hintsOnly(), settings))
                .toList();
        if (findings.isEmpty()) {
            throw new Malformed("no part of the split payment verifies with the present hmac_secret");
        }
        byte[] masked = Tokens.masked(notice.body());
        return Arrays.equals(masked, notice.body())
                ? Reading.of(findings)
                : Reading.of(findings).storing(masked);
    }

    /** An intention's callback signs neither its transaction nor its order, so they only say what to ask about. */
    private static Optional<Finding> intentionHint(Json body) {
        Json transaction = body.get("transaction.id");
        return Stream.of("transaction.order.id", "intention.intention_order_id", "intention.special_reference")
                .map(body::get)
                .filter(name -> body.get("intention").isObject() && name.isValue())
                .map(Json::text)
                .filter(name -> PaymobTransaction.isNumber(name) || CheckoutKey.isWaslReference(name))
                .findFirst()
                .map(name -> Finding.of(name, new Fact.Hint(transaction.isValue() ? transaction.text() : null)));
    }

    private static Finding finding(PaymobTransaction transaction, boolean hintsOnly, PaymobSettings settings) {
        // Why a saved card was declined is not signed.
        boolean needsReason = transaction.isMoto(settings) && !transaction.is("success");
        Fact fact = !hintsOnly && !needsReason && standsAlone(transaction) && isCutAsSigned(transaction, settings)
                ? transaction.attempt(settings)
                : new Fact.Hint(transaction.text("id"));
        Finding finding = Finding.of(transaction.orderId(), fact);
        return transaction.waslReference().map(finding::withLead).orElse(finding);
    }

    /** Otherwise its meaning rests on totals and links that are not signed. */
    private static boolean standsAlone(PaymobTransaction transaction) {
        return Stream.of("is_auth", "is_refunded", "is_voided", "has_parent_transaction")
                .noneMatch(transaction::is);
    }

    /** The values are signed with nothing between them, so each must have a form or a known value that fixes its end. */
    private static boolean isCutAsSigned(PaymobTransaction transaction, PaymobSettings settings) {
        String integration = transaction.text("integration_id");
        String joinedIds = transaction.text("id") + integration;
        return Stream.of("amount_cents", "id", "order.id", "owner")
                        .map(transaction::text)
                        .allMatch(PaymobTransaction::isNumber)
                && PaymobTransaction.SIGNED.stream()
                        .filter(PaymobTransaction::isFlag)
                        .map(transaction::text)
                        .allMatch(Set.of("true", "false")::contains)
                && transaction.createdAt(settings.region()).isPresent()
                && transaction.text("currency").matches("[A-Z]{3}")
                && settings.integrationIds().stream()
                        .filter(joinedIds::endsWith)
                        .toList()
                        .equals(List.of(integration))
                && settings.owners().fixOrderId(transaction, settings.owner());
    }
}
