package dev.wasl.kashier;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session, or one of its orders, which spell their fields differently. Each try on the page is a new order. */
record KashierOrder(Json json, boolean isSession) {
    private static final String NO_ATTEMPT = "NA";

    /** @throws Malformed if the status is unknown, or a charge cannot be read */
    Stream<Fact> facts() {
        return Stream.concat(declines(), factsOf(json.get("status").text()).stream());
    }

    /** A session that is still open shows its declines only in its history. */
    private Stream<Fact> declines() {
        return steps("FAILURE", "pay", "authorize")
                .map(step ->
                        new Fact.Declined(step.get("orderId").optionalText().orElse(id())));
    }

    /** A session goes on reading PENDING after a decline, so only its orders say whether another try is under way. */
    private boolean isPendingAfterDecline() {
        return json.get("status").is("PENDING") && declines().anyMatch(new Fact.Declined(id())::equals);
    }

    private List<Fact> factsOf(String status) {
        return switch (status) {
            case "CREATED", "OPENED", "INITIATED" -> List.of();
            case "PENDING", "AUTHORIZED" ->
                id().equals(NO_ATTEMPT) || isPendingAfterDecline() ? List.of() : List.of(new Fact.Pending(id()));
            case "FAILED", "FAILURE", "REJECTED" -> List.of(new Fact.Declined(id()));
            case "EXPIRED", "ABANDONED" -> List.of(isSession ? new Fact.Closed() : new Fact.Declined(id()));
            // The total may count the pending refund, and a total never falls.
            case "REFUND_PENDING" -> List.of(charge());
            case "PAID", "CAPTURED" ->
                refunded().map(total -> List.of(charge(), total)).orElse(List.of(charge()));
            case "PARTIALLY_REFUNDED" -> List.of(charge(), refunded().orElse(new Fact.RefundedSome(id())));
            case "REFUNDED" -> returned();
            case "VOIDED", "CANCELLED", "REVERSED" ->
                wasNeverCaptured() ? List.of(new Fact.Declined(id())) : returned();
            default -> throw new Malformed("this plugin does not know the status " + status);
        };
    }

    boolean tookMoney() {
        return isReadable() && facts().anyMatch(Fact.Charged.class::isInstance);
    }

    boolean isReadable() {
        try {
            factsOf(json.get("status").text());
            return true;
        } catch (Malformed e) {
            return false;
        }
    }

    boolean showsCapture() {
        return captured().isPresent() || capture().isPresent();
    }

    /**
     * A session has one status and names one order, though another of its orders may have been paid: in a second tab, or
     * after the session closed.
     */
    boolean tellsAll(@Nullable String askedAbout) {
        boolean closedAfterATry = json.get("status").is("EXPIRED", "ABANDONED") && !id().equals(NO_ATTEMPT);
        boolean mayHideMoney = closedAfterATry || isPendingAfterDecline() || showsCapture();
        return (askedAbout == null || askedAbout.equals(id())) && (tookMoney() || !mayHideMoney);
    }

    /** The order's id names a charge: webhooks carry it, and refunds are addressed to it. */
    String id() {
        return json.first("kashierOrderId", "orderId").optionalText().orElse(NO_ATTEMPT);
    }

    private Fact charge() {
        if (id().equals(NO_ATTEMPT)) {
            throw new Malformed("a paid session names no order");
        }
        Instant at = capture()
                .map(step -> step.first("responseDate", "date").instantOrNull())
                .orElse(null);
        Json card = json.first("sourceOfFunds.cardInfo.maskedCard", "sourceOfFunds.maskedCard");
        String lastFour = card.isValue() ? card.text().replaceAll(".*(?=.{4})", "") : null;
        return new Fact.Charged(id(), amount(), at, json.get("method").textOrNull(), lastFour);
    }

    /** What was captured, which can be less than was asked for. A void sets that total back to zero. */
    private Money amount() {
        return captured()
                .or(() -> capture().flatMap(step -> positive(step.get("amount"))))
                .orElseGet(() -> money(json.first("order.amount", "amount")));
    }

    private Optional<Money> captured() {
        return positive(json.first("capturedAmount", "totalCapturedAmount"));
    }

    private Optional<Fact> refunded() {
        return positive(json.first("refundedAmount", "totalRefundedAmount"))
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
        return json.first("history", "transactions").list().stream()
                .filter(step -> step.get("status").is(status))
                .filter(step -> step.get("operation").is(operations));
    }

    private Optional<Money> positive(Json amount) {
        return Optional.of(amount).filter(Json::isPresent).map(this::money).filter(money -> money.minor() > 0);
    }

    private Money money(Json amount) {
        String currency = json.first("order.currency", "currency").text();
        return Money.ofMajor(amount.decimal(), currency);
    }
}
