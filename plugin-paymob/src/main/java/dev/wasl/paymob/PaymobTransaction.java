package dev.wasl.paymob;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A transaction in Paymob's words. Refunds, voids and captures are children with ids of their own. A charge is a sale
 * or a capture, under its own id; an authorisation never is, since it may be captured in several parts.
 */
record PaymobTransaction(Json json) {
    static final List<String> SIGNED = List.of("""
            amount_cents created_at currency error_occured has_parent_transaction id integration_id is_3d_secure
            is_auth is_capture is_refunded is_standalone_payment is_voided order.id owner pending
            source_data.pan source_data.sub_type source_data.type success""".split("\\s"));

    private static final Pattern FLAG = Pattern.compile("(is|has)_.*|error_occured|pending|success");
    private static final Pattern NUMBER = Pattern.compile("[1-9]\\d{0,17}");
    private static final Pattern TIME = Pattern.compile("(\\d{4}-[\\d-]{5}T[\\d:.]+)(Z|[+-]\\d\\d:\\d\\d)?");
    private static final Pattern CARD = Pattern.compile("(\\d{4})\\D.*");

    static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    static boolean isFlag(String field) {
        return FLAG.matcher(field).matches();
    }

    /** Empty if it is absent. */
    String text(String field) {
        return json.get(field).optionalText().orElse("");
    }

    boolean is(String flag) {
        return text(flag).equals("true");
    }

    String id() {
        return json.get("id").text();
    }

    String orderId() {
        return json.get("order.id").text();
    }

    /** A merchant's own reference is left out: it is free text, and could equal the id of another order. */
    Optional<String> waslReference() {
        return Optional.of(text("order.merchant_order_id")).filter(CheckoutKey::isWaslReference);
    }

    /** For a transaction that we fetched ourselves. In a notice, only the order's id is signed. */
    List<String> references() {
        return Stream.concat(waslReference().stream(), Stream.of(orderId())).toList();
    }

    Money amount() {
        return money("amount_cents");
    }

    /** Zero if it is absent. */
    Money money(String field) {
        String minor = json.get(field).optionalText().orElse("0");
        if (!minor.matches("\\d{1,18}")) {
            throw new Malformed(field + " is not a whole number");
        }
        return Money.of(Long.parseLong(minor), json.get("currency").text());
    }

    /** Egypt's times have no offset. */
    Optional<Instant> createdAt(Region region) {
        Matcher time = TIME.matcher(json.get("created_at").isValue() ? text("created_at") : "");
        if (!time.matches()) {
            return Optional.empty();
        }
        try {
            ZoneId zone = time.group(2) == null ? region.zone : ZoneId.of(time.group(2));
            return Optional.of(LocalDateTime.parse(time.group(1)).atZone(zone).toInstant());
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    boolean succeeded() {
        return json.get("success").text().equals("true") && !is("pending");
    }

    boolean isChild() {
        return is("has_parent_transaction");
    }

    boolean isHold() {
        return is("is_auth") && !isChild();
    }

    boolean showsRefund() {
        return is("is_refunded") || money("refunded_amount_cents").minor() > 0;
    }

    /** A refund or a void. Its parent carries the total. */
    boolean isReversal() {
        return isChild() && !is("is_capture");
    }

    boolean isCharge() {
        return succeeded() && !isReversal() && (is("is_capture") || !is("is_auth"));
    }

    boolean contradictsMode(PaymobSettings settings) {
        return is("is_live") != settings.live() && json.get("is_live").isPresent();
    }

    /** Whether it charged a saved card, or tried to. */
    boolean isMoto(PaymobSettings settings) {
        return !isChild() && text("integration_id").equals(settings.motoIntegration());
    }

    /** What became of a saved card's charge. An error between Paymob and the bank does not say what the bank did. */
    Optional<Fact> cardCharge(PaymobSettings settings) {
        if (contradictsMode(settings)) {
            throw new Malformed("transaction " + id() + " does not fit the merchant's mode");
        }
        if (isCharge() || is("pending")) {
            return Optional.of(attempt(settings));
        }
        String code = json.first("txn_response_code", "data.txn_response_code").textOrNull();
        return isDeclined()
                ? Optional.of(
                        new Fact.FinalDecline(id(), Fact.Advice.fromMessage(code + " " + text("data.message")), code))
                : Optional.empty();
    }

    private boolean isDeclined() {
        return text("success").equals("false") && text("pending").equals("false") && !is("error_occured");
    }

    /** What became of the attempt, from signed fields alone. */
    Fact attempt(PaymobSettings settings) {
        if (!isCharge()) {
            return is("pending") || (succeeded() && !is("is_voided"))
                    ? new Fact.Pending(id())
                    : new Fact.Declined(id());
        }
        // Joined as they are signed, so that moving text between them changes nothing.
        Matcher card = CARD.matcher(text("source_data.pan") + text("source_data.sub_type") + text("source_data.type"));
        return new Fact.Charged(
                id(),
                amount(),
                createdAt(settings.region()).orElse(null),
                settings.method(text("integration_id")).orElse(null),
                card.matches() ? card.group(1) : null);
    }

    /** From an inquiry only, since whether it was captured is not signed. Paymob voids a hold after 14 days. */
    Fact hold(PaymobSettings settings) {
        Fact.HoldStatus status = is("is_captured")
                ? Fact.HoldStatus.CAPTURED
                : is("is_voided") ? Fact.HoldStatus.RELEASED : Fact.HoldStatus.OPEN;
        Optional<Instant> at = createdAt(settings.region());
        return new Fact.Authorized(
                id(),
                amount(),
                status,
                at.orElse(null),
                at.map(time -> time.plus(Duration.ofDays(14))).orElse(null));
    }

    /** For the answer to a refund, a capture or a void that did not succeed. An error between Paymob and the bank does not say what the bank did. */
    <T> Outcome<T> failure(String request) {
        String message = text("data.message");
        return isDeclined()
                ? new Outcome.Refused<>(("Paymob declined the " + request + ". " + message).strip())
                : new Outcome.Unknown<>(("Paymob neither made nor declined the " + request + ". " + message).strip());
    }

    /** Paymob does not say how it signs an absent flag, so the caller does. */
    String signedText(String absentFlag) {
        return SIGNED.stream()
                .map(field -> json.get(field).optionalText().orElse(isFlag(field) ? absentFlag : ""))
                .collect(Collectors.joining());
    }
}
