package dev.wasl.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.domain.Payout;
import dev.wasl.core.schema.tables.records.PayoutsRecord;
import dev.wasl.spi.Json;
import java.util.Map;

/** The stored form of a payout, in its events and in its row. */
public final class PayoutFormat {
    private PayoutFormat() {}

    public static Payout read(PayoutsRecord row) {
        return read(Json.parse(row.getData().data().getBytes(UTF_8)));
    }

    static Payout read(Json in) {
        return new Payout(
                in.get("id").text(),
                (int) in.get("account").integer(),
                in.get("reference").textOrNull(),
                StoredForms.money(in.get("amount")),
                in.get("fee").integer(),
                in.get("tax").integer(),
                StoredForms.time(in.get("sent_at")),
                StoredForms.optional(
                        in.get("deposit"),
                        deposit -> new Payout.Deposit(deposit.get("bank").text(), StoredForms.time(deposit.get("at")))),
                StoredForms.optional(
                        in.get("reversal"),
                        reversal -> new Payout.Reversal(
                                reversal.get("cancelled").flag(),
                                reversal.get("reason").optionalText().orElse(""),
                                StoredForms.time(reversal.get("at")))));
    }

    static Map<String, Object> fields(Payout payout) {
        Payout.Deposit deposit = payout.deposit();
        Payout.Reversal reversal = payout.reversal();
        return Json.object(
                "id", payout.id(),
                "account", payout.account(),
                "reference", payout.reference(),
                "amount", StoredForms.write(payout.amount()),
                "fee", payout.fee(),
                "tax", payout.tax(),
                "sent_at", payout.sentAt(),
                "deposit", deposit == null ? null : Json.object("bank", deposit.bank(), "at", deposit.at()),
                "reversal",
                        reversal == null
                                ? null
                                : Json.object(
                                        "cancelled",
                                        reversal.cancelled(),
                                        "reason",
                                        reversal.reason(),
                                        "at",
                                        reversal.at()));
    }
}
