package dev.wasl.paymob;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts from one transaction, and reads further only while money may hide behind what it has. */
final class PaymobInquiries implements Inquiries<PaymobSettings> {
    @Override
    public Outcome<Answer> ask(Account<PaymobSettings> account, Question question) {
        TransactionApi api = new TransactionApi(account);
        return named(api, question.transactionId())
                .then(found -> lacksCapture(found)
                        ? ofOrder(api, found.get(0).orderId()).map(more -> merged(found, more))
                        : new Outcome.Done<>(found))
                .then(found -> found.stream().anyMatch(each -> isOf(question.checkout(), each))
                        ? new Outcome.Done<>(found)
                        : ofCheckout(api, question.checkout()).map(more -> merged(found, more)))
                .map(found -> answer(found, account.settings()));
    }

    @Override
    public Outcome<?> checkCredentials(Account<PaymobSettings> account) {
        return Login.of(account);
    }

    @Override
    public Outcome<Optional<String>> identify(Account<PaymobSettings> account) {
        return Login.of(account).map(Login::profileId);
    }

    private static Outcome<List<PaymobTransaction>> named(TransactionApi api, @Nullable String id) {
        return id != null && PaymobTransaction.isNumber(id)
                ? api.byId(id).then(found -> withParent(api, found))
                : new Outcome.Done<>(List.of());
    }

    /** A hint can name another order's transaction. A statement's line gives a transaction's id as the reference. */
    private static boolean isOf(CheckoutKey checkout, PaymobTransaction transaction) {
        return transaction.references().contains(checkout.reference())
                || transaction.orderId().equals(checkout.gatewayId())
                || transaction.id().equals(checkout.reference());
    }

    private static Outcome<List<PaymobTransaction>> ofCheckout(TransactionApi api, CheckoutKey checkout) {
        String orderId = checkout.tracked() ? checkout.reference() : checkout.gatewayId();
        return orderId == null ? fromLatest(api, "merchant_order_id", checkout.reference()) : ofOrder(api, orderId);
    }

    private static Outcome<List<PaymobTransaction>> ofOrder(TransactionApi api, String orderId) {
        return PaymobTransaction.isNumber(orderId)
                ? fromLatest(api, "order_id", Long.valueOf(orderId))
                : new Outcome.Done<>(List.of());
    }

    private static Outcome<List<PaymobTransaction>> fromLatest(TransactionApi api, String field, Object value) {
        return api.latest(field, value).then(latest -> withParent(api, latest)).then(found -> {
            boolean complete =
                    found.isEmpty() || (found.stream().anyMatch(PaymobTransaction::isCharge) && !lacksCapture(found));
            return complete
                    ? new Outcome.Done<>(found)
                    : listed(api, found.get(0).orderId()).map(more -> merged(found, more));
        });
    }

    private static Outcome<List<PaymobTransaction>> withParent(TransactionApi api, Optional<PaymobTransaction> found) {
        if (found.isEmpty() || !found.get().isChild()) {
            return new Outcome.Done<>(found.stream().toList());
        }
        PaymobTransaction child = found.get();
        return api.byId(child.json().get("parent_transaction").text())
                .map(parent -> List.of(
                        child,
                        parent.orElseThrow(
                                () -> new Malformed("Paymob does not have the parent of transaction " + child.id()))));
    }

    /** The list may ignore its filter. If it alone is refused, the credentials were good enough for the last call. */
    private static Outcome<List<PaymobTransaction>> listed(TransactionApi api, String orderId) {
        Outcome<List<PaymobTransaction>> rows = api.list("order_id", orderId)
                .map(listing -> listing.rows().stream()
                        .filter(row -> row.json().get("order.id").is(orderId))
                        .toList());
        return rows instanceof Outcome.Refused<List<PaymobTransaction>> refused
                ? new Outcome.Refused<>(
                        "Paymob will not list the transactions of order " + orderId + ": " + refused.reason())
                : rows;
    }

    /** Whether an authorisation says that more was captured than the captures in hand add up to. */
    private static boolean lacksCapture(List<PaymobTransaction> found) {
        return found.stream()
                .filter(each -> each.isHold() && each.is("is_captured"))
                .anyMatch(hold -> {
                    long seen = found.stream()
                            .filter(each -> each.isCharge()
                                    && each.text("parent_transaction").equals(hold.id()))
                            .mapToLong(capture -> capture.amount().minor())
                            .sum();
                    return seen == 0 || seen < hold.money("captured_amount").minor();
                });
    }

    /** Of two readings of one transaction, the later stays. */
    private static List<PaymobTransaction> merged(List<PaymobTransaction> earlier, List<PaymobTransaction> later) {
        Map<String, PaymobTransaction> byId = new LinkedHashMap<>();
        Stream.concat(earlier.stream(), later.stream()).forEach(each -> byId.put(each.id(), each));
        return List.copyOf(byId.values());
    }

    static Answer answer(List<PaymobTransaction> found, PaymobSettings settings) {
        if (found.isEmpty()) {
            return Answer.nothing();
        }
        if (lacksCapture(found) && found.stream().noneMatch(PaymobTransaction::isCharge)) {
            throw new Malformed(
                    "Paymob says that order " + found.get(0).orderId() + " was captured, but shows no capture");
        }
        Map<String, List<PaymobTransaction>> byOrder = found.stream()
                .collect(Collectors.groupingBy(PaymobTransaction::orderId, LinkedHashMap::new, Collectors.toList()));
        List<Finding> findings = byOrder.values().stream()
                .map(order -> Finding.of(
                        order.get(0).references(),
                        Stream.concat(order.stream().flatMap(each -> facts(each, settings)), refundsOnHolds(order))
                                .toList()))
                .toList();
        return Answer.of(
                findings, found.stream().map(each -> evidence(each, settings)).toList());
    }

    static byte[] evidence(PaymobTransaction transaction, PaymobSettings settings) {
        String body = new String(transaction.json().without("token", "payment_key_claims"), UTF_8);
        return Tokens.masked(settings.token().mask(body).getBytes(UTF_8));
    }

    /** Nothing says whether a capture's refund shows on the capture or on its authorisation. */
    private static Stream<Fact> refundsOnHolds(List<PaymobTransaction> order) {
        List<PaymobTransaction> charges =
                order.stream().filter(PaymobTransaction::isCharge).toList();
        boolean unexplained = order.stream().anyMatch(each -> each.isHold() && each.showsRefund())
                && charges.stream().noneMatch(PaymobTransaction::showsRefund);
        return unexplained ? charges.stream().map(charge -> new Fact.RefundedSome(charge.id())) : Stream.empty();
    }

    private static Stream<Fact> facts(PaymobTransaction transaction, PaymobSettings settings) {
        if (transaction.isReversal()) {
            return Stream.empty();
        }
        if (transaction.isMoto(settings) && !transaction.isCharge()) {
            return transaction.cardCharge(settings).stream();
        }
        Fact attempt = transaction.attempt(settings);
        if (!transaction.isCharge()) {
            boolean ownHold = transaction.isHold()
                    && transaction.succeeded()
                    && settings.method(transaction.text("integration_id")).isPresent()
                    && !transaction.contradictsMode(settings);
            return Stream.of(ownHold ? transaction.hold(settings) : attempt);
        }
        String id = transaction.id();
        String integration = transaction.json().get("integration_id").text();
        if (settings.method(integration).isEmpty()) {
            throw new Malformed("transaction " + id + " was paid through integration " + integration
                    + ", which is not among the account's integrations");
        }
        if (transaction.contradictsMode(settings)) {
            throw new Malformed("transaction " + id + " is " + (settings.live() ? "test" : "live")
                    + " money, which does not fit the merchant's mode");
        }

        Money returned =
                transaction.is("is_voided") ? transaction.amount() : transaction.money("refunded_amount_cents");
        if (returned.minor() > 0) {
            return Stream.of(attempt, new Fact.RefundedTotal(id, returned));
        }
        return transaction.is("is_refunded") ? Stream.of(attempt, new Fact.RefundedSome(id)) : Stream.of(attempt);
    }
}
