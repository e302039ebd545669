package dev.wasl.server.export;

import static dev.wasl.server.export.Spreadsheet.column;
import static dev.wasl.server.export.Spreadsheet.major;
import static dev.wasl.server.export.Spreadsheet.time;

import dev.wasl.core.ledger.Wallets;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.TimeRange;
import java.util.Currency;
import java.util.List;

public final class WalletStatement {
    private WalletStatement() {}

    public static Spreadsheet<Wallets.Line> of(Wallets wallets, Merchant merchant, String wallet, TimeRange range) {
        return new Spreadsheet<>(
                "wasl-wallet-" + wallet.replaceAll("[^\\w-]", "_"),
                List.of(
                        column("id", Wallets.Line::id),
                        column("time", line -> time(line.createdAt(), merchant.zone())),
                        column("kind", Wallets.Line::kind),
                        column("currency", Wallets.Line::currency),
                        column("amount", line -> major(line.amount(), Currency.getInstance(line.currency()))),
                        column("balance", line -> major(line.balance(), Currency.getInstance(line.currency()))),
                        column("order", Wallets.Line::order),
                        column("payment", Wallets.Line::payment),
                        column("counterparty", Wallets.Line::counterparty),
                        column("reason", Wallets.Line::reason),
                        column("actor", Wallets.Line::actor)),
                Page.all(page -> wallets.entries(merchant.id(), wallet, range, null, page)));
    }
}
