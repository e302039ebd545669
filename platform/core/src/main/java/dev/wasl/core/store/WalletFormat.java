package dev.wasl.core.store;

import dev.wasl.core.domain.Event;
import dev.wasl.spi.Json;
import java.util.Currency;
import java.util.Map;

/** The stored forms of changes to wallets, for {@link EventFormat}. */
final class WalletFormat {
    private WalletFormat() {}

    static Map<String, Object> fields(Event.WalletTransferred transfer) {
        return Json.object(
                "from",
                transfer.from(),
                "to",
                transfer.to(),
                "amount",
                transfer.amount(),
                "currency",
                transfer.currency(),
                "reason",
                transfer.reason(),
                "at",
                transfer.at());
    }

    static Event transfer(Json in) {
        return new Event.WalletTransferred(
                in.get("from").text(),
                in.get("to").text(),
                in.get("amount").integer(),
                Currency.getInstance(in.get("currency").text()),
                in.get("reason").textOrNull(),
                StoredForms.time(in.get("at")));
    }

    static Map<String, Object> fields(Event.WalletAdjusted adjustment) {
        return Json.object(
                "wallet",
                adjustment.wallet(),
                "amount",
                adjustment.amount(),
                "currency",
                adjustment.currency(),
                "reason",
                adjustment.reason(),
                "at",
                adjustment.at());
    }

    static Event adjustment(Json in) {
        return new Event.WalletAdjusted(
                in.get("wallet").text(),
                in.get("amount").integer(),
                Currency.getInstance(in.get("currency").text()),
                in.get("reason").text(),
                StoredForms.time(in.get("at")));
    }
}
