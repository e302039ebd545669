package dev.wasl.core.store;

import static dev.wasl.core.store.StoredForms.constant;
import static dev.wasl.core.store.StoredForms.money;
import static dev.wasl.core.store.StoredForms.optional;

import dev.wasl.core.support.Codec;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Instant;
import java.util.Map;
import org.jooq.JSON;

/** How a finding is stored while it is parked. */
public final class FindingFormat {
    private FindingFormat() {}

    public static Finding read(JSON data) {
        return StoredForms.read(
                "finding",
                1,
                1,
                data,
                in -> new Finding(
                        in.get("references").list().stream().map(Json::text).toList(),
                        in.get("facts").list().stream().map(FindingFormat::fact).toList(),
                        in.get("lead").textOrNull()));
    }

    public static JSON write(Finding finding) {
        return Codec.store(Json.object(
                "references",
                finding.references(),
                "facts",
                finding.facts().stream().map(FindingFormat::fields).toList(),
                "lead",
                finding.lead()));
    }

    private static Fact fact(Json in) {
        Instant at = optional(in.get("at"), StoredForms::time);
        return switch (in.get("type").text()) {
            case "Pending" -> new Fact.Pending(in.get("id").text());
            case "Declined" -> new Fact.Declined(in.get("id").text());
            case "FinalDecline" ->
                new Fact.FinalDecline(
                        in.get("id").text(),
                        optional(in.get("advice"), advice -> constant(advice, Fact.Advice.class)),
                        in.get("code").textOrNull());
            case "Approved" -> new Fact.Approved(in.get("id").text(), money(in.get("amount")));
            case "Authorized" ->
                new Fact.Authorized(
                        in.get("id").text(),
                        money(in.get("amount")),
                        constant(in.get("status"), Fact.HoldStatus.class),
                        at,
                        optional(in.get("capture_before"), StoredForms::time));
            case "Charged" ->
                new Fact.Charged(
                        in.get("id").text(),
                        money(in.get("amount")),
                        at,
                        in.get("method").textOrNull(),
                        in.get("last_four").textOrNull());
            case "Closed" -> new Fact.Closed();
            case "NothingCharged" -> new Fact.NothingCharged();
            case "Refunded" ->
                new Fact.Refunded(
                        in.get("id").text(),
                        in.get("charge").text(),
                        money(in.get("amount")),
                        constant(in.get("status"), Fact.RefundStatus.class),
                        in.get("request_id").textOrNull(),
                        at);
            case "RefundedTotal" -> new Fact.RefundedTotal(in.get("charge").text(), money(in.get("total")));
            case "RefundedSome" -> new Fact.RefundedSome(in.get("charge").text());
            case "Disputed" ->
                new Fact.Disputed(
                        in.get("id").text(),
                        in.get("charge").text(),
                        money(in.get("amount")),
                        constant(in.get("status"), Fact.DisputeStatus.class),
                        at);
            case "Hint" -> new Fact.Hint(in.get("transaction_id").textOrNull());
            default -> throw new Malformed("one of its facts is unknown");
        };
    }

    private static Map<String, Object> fields(Fact fact) {
        if (fact instanceof Fact.Pending pending) {
            return Json.object("type", "Pending", "id", pending.id());
        } else if (fact instanceof Fact.Declined declined) {
            return Json.object("type", "Declined", "id", declined.id());
        } else if (fact instanceof Fact.FinalDecline declined) {
            return Json.object(
                    "type", "FinalDecline", "id", declined.id(), "advice", declined.advice(), "code", declined.code());
        } else if (fact instanceof Fact.Approved approved) {
            return Json.object("type", "Approved", "id", approved.id(), "amount", StoredForms.write(approved.amount()));
        } else if (fact instanceof Fact.Authorized hold) {
            return Json.object(
                    "type",
                    "Authorized",
                    "id",
                    hold.id(),
                    "amount",
                    StoredForms.write(hold.amount()),
                    "status",
                    hold.status(),
                    "at",
                    hold.at(),
                    "capture_before",
                    hold.captureBefore());
        } else if (fact instanceof Fact.Charged charge) {
            return Json.object(
                    "type",
                    "Charged",
                    "id",
                    charge.id(),
                    "amount",
                    StoredForms.write(charge.amount()),
                    "at",
                    charge.at(),
                    "method",
                    charge.method(),
                    "last_four",
                    charge.lastFour());
        } else if (fact instanceof Fact.Closed) {
            return Json.object("type", "Closed");
        } else if (fact instanceof Fact.NothingCharged) {
            return Json.object("type", "NothingCharged");
        } else if (fact instanceof Fact.Refunded refund) {
            return Json.object(
                    "type",
                    "Refunded",
                    "id",
                    refund.id(),
                    "charge",
                    refund.charge(),
                    "amount",
                    StoredForms.write(refund.amount()),
                    "status",
                    refund.status(),
                    "request_id",
                    refund.requestId(),
                    "at",
                    refund.at());
        } else if (fact instanceof Fact.RefundedTotal total) {
            return Json.object(
                    "type", "RefundedTotal", "charge", total.charge(), "total", StoredForms.write(total.total()));
        } else if (fact instanceof Fact.RefundedSome some) {
            return Json.object("type", "RefundedSome", "charge", some.charge());
        } else if (fact instanceof Fact.Disputed dispute) {
            return Json.object(
                    "type",
                    "Disputed",
                    "id",
                    dispute.id(),
                    "charge",
                    dispute.charge(),
                    "amount",
                    StoredForms.write(dispute.amount()),
                    "status",
                    dispute.status(),
                    "at",
                    dispute.at());
        } else if (fact instanceof Fact.Hint hint) {
            return Json.object("type", "Hint", "transaction_id", hint.transactionId());
        }
        throw new AssertionError(fact);
    }
}
