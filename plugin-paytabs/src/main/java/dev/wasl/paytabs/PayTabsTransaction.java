package dev.wasl.paytabs;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A transaction, as a callback, a query and a follow-up's answer all show it. */
record PayTabsTransaction(Json json) {
    /** The issuer decides, and usually allows 7 to 14 days. */
    private static final Duration HOLD_LIFETIME = Duration.ofDays(7);

    /** The status {@code A} says only that the operation succeeded. The type says what that did to the money. */
    enum Type {
        SALE,
        CAPTURE,
        AUTH,
        /** Renews its parent, and holds nothing more. */
        AUTH_EXTENSION,
        PAYMENT_REQUEST,
        VOID,
        REFUND,
        REGISTER
    }

    /** Test and live profiles share a host, so only its id shows that a transaction moved no real money. */
    static PayTabsTransaction of(Json json, PayTabsSettings settings) {
        Json profile = json.first("profile_id", "profileId");
        if (profile.isPresent() && !profile.is(Long.toString(settings.profileId()))) {
            throw new Malformed("the transaction is another profile's");
        }
        PayTabsTransaction transaction = new PayTabsTransaction(json);
        if (settings.live() && transaction.isTest()) {
            throw new Malformed("a live merchant cannot be paid by a test transaction");
        }
        return transaction;
    }

    String id() {
        return json.get("tran_ref").text();
    }

    boolean isTest() {
        return id().startsWith("TST");
    }

    String message() {
        return json.get("payment_result.response_message").optionalText().orElse("without a result");
    }

    String cartId() {
        return json.get("cart_id").text();
    }

    Optional<String> parent() {
        return json.get("previous_tran_ref").optionalText().filter(id -> !id.isBlank() && !id.equals(id()));
    }

    Type type() {
        String type = json.get("tran_type").text().toLowerCase(Locale.ROOT);
        return switch (type) {
            case "sale" -> Type.SALE;
            case "capture" -> Type.CAPTURE;
            case "auth" -> Type.AUTH;
            case "authext" -> Type.AUTH_EXTENSION;
            case "payment request" -> Type.PAYMENT_REQUEST;
            case "void", "release" -> Type.VOID;
            case "refund" -> Type.REFUND;
            case "register" -> Type.REGISTER;
            default -> throw new Malformed("tran_type is not one that Wasl knows");
        };
    }

    boolean hasStatus(String... statuses) {
        return json.get("payment_result.response_status").is(statuses);
    }

    boolean isCharge() {
        return (type() == Type.SALE || type() == Type.CAPTURE) && hasStatus("A");
    }

    Money cartAmount() {
        return Money.ofMajor(
                json.get("cart_amount").decimal(), json.get("cart_currency").text());
    }

    /** What moved, which a card discount can make less than the cart. The host tells a person of any difference. */
    private Money total() {
        return json.get("tran_total").isPresent()
                ? Money.ofMajor(
                        json.get("tran_total").decimal(),
                        json.get("tran_currency").text())
                : cartAmount();
    }

    /** What it shows by itself. A release shows nothing without the transaction that it follows. */
    List<Fact> facts() {
        return switch (type()) {
            case SALE, AUTH, PAYMENT_REQUEST -> isRecurring() ? recurringFacts() : attempt();
            // A capture that failed leaves its authorisation standing.
            case CAPTURE -> isCharge() ? List.of(charge()) : List.of();
            case REFUND ->
                followUpStatus().map(status -> List.<Fact>of(refund(status))).orElse(List.of());
            case AUTH_EXTENSION, VOID, REGISTER -> List.of();
        };
    }

    /** A saved card's sale or hold names the payment that saved the card as its parent, and is no part of that payment. */
    boolean startsPayment() {
        return type() == Type.SALE || (type() == Type.AUTH && isRecurring());
    }

    private boolean isRecurring() {
        return json.get("tran_class").optionalText().orElse("").matches("(?i)recurring|c/auth");
    }

    /** For a saved card's charge, which no payer can try again. An error may be a timeout at the bank. */
    List<Fact> recurringFacts() {
        if (hasStatus("D")) {
            return List.of(new Fact.FinalDecline(
                    id(),
                    Fact.Advice.fromMessage(message()),
                    json.get("payment_result.response_code").textOrNull()));
        }
        return hasStatus("E") ? List.of() : attempt();
    }

    private List<Fact> attempt() {
        boolean sale = type() == Type.SALE;
        // A page that nobody has paid has no currency yet.
        boolean unpaidPage =
                type() != Type.PAYMENT_REQUEST && json.get("tran_currency").is("");
        if (type() == Type.AUTH && !unpaidPage && hasStatus("A", "V", "X")) {
            return hasStatus("A")
                    ? List.of(hold(Fact.HoldStatus.OPEN))
                    : List.of(hold(Fact.HoldStatus.RELEASED), new Fact.Declined(id()));
        }
        return switch (json.get("payment_result.response_status").optionalText().orElse("")) {
            case "A" -> List.of(sale ? charge() : new Fact.Pending(id()));
            case "H" -> List.of(new Fact.Pending(id()));
            case "P" -> unpaidPage ? List.of() : List.of(new Fact.Pending(id()));
            case "D", "E", "C", "V" -> List.of(new Fact.Declined(id()));
            case "X" ->
                sale || unpaidPage ? List.of(new Fact.Closed()) : List.of(new Fact.Declined(id()), new Fact.Closed());
            case "" -> List.of();
            default -> throw new Malformed("response_status is not one that Wasl knows");
        };
    }

    Fact.Authorized hold(Fact.HoldStatus status) {
        Instant at = time();
        return new Fact.Authorized(id(), total(), status, at, at == null ? null : at.plus(HOLD_LIFETIME));
    }

    private Fact.Charged charge() {
        Json card = json.get("payment_info.payment_description");
        Json method = json.first("payment_info.payment_method", "payment_info.card_scheme");
        return new Fact.Charged(
                id(),
                total(),
                time(),
                method.isValue() ? method.text().toLowerCase(Locale.ROOT) : null,
                card.isValue() ? card.text().replaceFirst(".*(.{4})", "$1") : null);
    }

    /** Empty for an error, which may be a timeout at the bank. Only code 120, "the sale is on hold", is a sure failure. */
    Optional<Fact.RefundStatus> followUpStatus() {
        if (hasStatus("A")) {
            return Optional.of(Fact.RefundStatus.SUCCEEDED);
        }
        if (hasStatus("P", "H")) {
            return Optional.of(Fact.RefundStatus.PENDING);
        }
        boolean failed = hasStatus("D", "C", "V", "X")
                || (hasStatus("E") && json.get("payment_result.response_code").is("120"));
        return failed ? Optional.of(Fact.RefundStatus.FAILED) : Optional.empty();
    }

    Fact.Refunded refund(Fact.RefundStatus status) {
        String requestId = json.get("cart_description")
                .optionalText()
                .filter(text -> text.startsWith(PayTabsRefunds.DESCRIPTION))
                .map(text -> text.substring(PayTabsRefunds.DESCRIPTION.length()))
                .orElse(null);
        return new Fact.Refunded(
                id(),
                json.get("previous_tran_ref").text(),
                status == Fact.RefundStatus.SUCCEEDED ? total() : cartAmount(),
                status,
                requestId,
                time());
    }

    private @Nullable Instant time() {
        return json.get("payment_result.transaction_time").instantOrNull();
    }
}
