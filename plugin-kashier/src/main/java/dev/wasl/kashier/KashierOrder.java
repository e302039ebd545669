package dev.wasl.kashier;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A session's status, or one of its orders: each try on the page is an order of its own. The two spell their fields
 * differently. A charge goes by its order's id, which webhooks carry and refunds are addressed to.
 */
record KashierOrder(Json json) {
    private static final String NO_ATTEMPT = "NA";

    String reference() {
        return json.get("merchantOrderId").text();
    }

    List<Fact> facts() {
        List<Fact> facts = new ArrayList<>();
        steps("FAILURE", "pay", "authorize")
                .forEach(step -> facts.add(
                        new Fact.Declined(step.get("orderId").optionalText().orElse(id()))));
        String status = json.get("status").text();
        facts.addAll(
                switch (status) {
                    case "CREATED", "OPENED" -> List.of();
                    case "INITIATED", "PENDING", "AUTHORIZED" ->
                        id().equals(NO_ATTEMPT) ? List.of() : List.of(new Fact.Pending(id()));
                    case "FAILED", "FAILURE", "REJECTED" -> List.of(new Fact.Declined(id()));
                    case "EXPIRED", "ABANDONED" -> List.of(new Fact.Closed());
                    // The total may count the pending refund, and a total never falls.
                    case "REFUND_PENDING" -> List.of(charge());
                    case "PAID", "CAPTURED" ->
                        refunded().map(total -> List.of(charge(), total)).orElse(List.of(charge()));
                    case "PARTIALLY_REFUNDED" -> List.of(charge(), refunded().orElse(new Fact.RefundedSome(id())));
                    case "REFUNDED" -> returned();
                    case "VOIDED", "CANCELLED", "REVERSED" ->
                        wasNeverCaptured() ? List.of(new Fact.Declined(id())) : returned();
                    default ->
                        throw new Malformed("the order has the status " + status + ", which this plugin does not know");
                });
        return facts;
    }

    boolean tookMoney() {
        return facts().stream().anyMatch(Fact.Charged.class::isInstance);
    }

    private String id() {
        return Api.first(json, "kashierOrderId", "orderId").optionalText().orElse(NO_ATTEMPT);
    }

    private Fact charge() {
        if (id().equals(NO_ATTEMPT)) {
            throw new Malformed("a paid session names no order");
        }
        Optional<String> card = Api.first(json, "sourceOfFunds.cardInfo.maskedCard", "sourceOfFunds.maskedCard")
                .optionalText();
        return new Fact.Charged(
                id(),
                amount(),
                capture()
                        .flatMap(step -> Api.first(step, "responseDate", "date").optionalText())
                        .map(Instant::parse)
                        .orElse(null),
                json.get("method").optionalText().orElse(null),
                card.map(number -> number.substring(Math.max(0, number.length() - 4)))
                        .orElse(null));
    }

    /** What was captured, which can be less than was asked for. A void sets that total back to zero. */
    private Money amount() {
        return positive(Api.first(json, "capturedAmount", "totalCapturedAmount"))
                .or(() -> capture().flatMap(step -> positive(step.get("amount"))))
                .orElseGet(() -> money(Api.first(json, "order.amount", "amount")));
    }

    private Optional<Fact> refunded() {
        return positive(Api.first(json, "refundedAmount", "totalRefundedAmount"))
                .map(total -> new Fact.RefundedTotal(id(), total));
    }

    private List<Fact> returned() {
        return List.of(charge(), new Fact.RefundedTotal(id(), amount()));
    }

    private boolean wasNeverCaptured() {
        return capture().isEmpty() && steps("SUCCESS", "authorize").findAny().isPresent();
    }

    private Optional<Json> capture() {
        return steps("SUCCESS", "pay", "capture").findFirst();
    }

    /** The 3-D Secure steps also read SUCCESS, and move nothing. */
    private Stream<Json> steps(String status, String... operations) {
        return Api.first(json, "history", "transactions").list().stream()
                .filter(step -> step.get("status").optionalText().equals(Optional.of(status)))
                .filter(step -> step.get("operation")
                        .optionalText()
                        .filter(List.of(operations)::contains)
                        .isPresent());
    }

    private Optional<Money> positive(Json amount) {
        return Optional.of(amount).filter(Json::isPresent).map(this::money).filter(money -> money.minor() > 0);
    }

    private Money money(Json amount) {
        return Money.ofMajor(
                amount.decimal(), Api.first(json, "order.currency", "currency").text());
    }
}
