package dev.wasl.server.console;

import dev.wasl.core.ledger.Wallets;
import dev.wasl.core.support.TypedText;

/** A wallet's name may hold a slash, so it travels in the query. */
public record WalletPages(Wallets wallets) {
    public void addTo(ConsoleRouter router) {
        router.page(
                "/wallets",
                request -> request.render(
                        "wallet/list",
                        "page",
                        wallets.list(request.merchantId(), TypedText.trimmed(request.text("name")), request.page())));
        router.page(
                "/wallets/entries",
                request -> request.render(
                        "wallet/page",
                        "wallet",
                        wallets.balances(request.merchantId(), request.text("name")),
                        "page",
                        wallets.newestEntries(request.merchantId(), request.text("name"), request.page())));
    }
}
