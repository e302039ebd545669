package dev.wasl.server.console.wallet;

import dev.wasl.core.ledger.Wallets;
import dev.wasl.core.text.Typed;
import dev.wasl.server.console.desk.Desk;

/** A wallet's name may hold a slash, so it travels in the query. */
public record WalletPages(Wallets wallets) {
    public void addTo(Desk desk) {
        desk.page(
                "/wallets",
                visit -> visit.render(
                        "wallet/list",
                        "page",
                        wallets.list(visit.merchantId(), Typed.trimmed(visit.text("name")), visit.page())));
        desk.page(
                "/wallets/entries",
                visit -> visit.render(
                        "wallet/page",
                        "wallet",
                        wallets.balances(visit.merchantId(), visit.text("name")),
                        "page",
                        wallets.newestEntries(visit.merchantId(), visit.text("name"), visit.page())));
    }
}
