package dev.wasl.server.console;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.ledger.WalletChanges;
import dev.wasl.core.ledger.Wallets;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.support.Sort;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.export.Spreadsheets;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import java.util.Currency;
import java.util.function.Consumer;

/** A wallet's name may hold a slash, so it travels in the query. */
public record WalletPages(Wallets wallets, WalletChanges changes) {
    public void addTo(ConsoleRouter router) {
        router.page(
                "/wallets",
                request -> request.render(
                        "wallet/list",
                        "page",
                        wallets.list(request.merchantId(), TypedText.trimmed(request.text("name")), request.page())));
        router.page("/wallets/entries", this::statement);
        router.page("/wallets/download", Role.ACCOUNTANT, this::download);
        router.form("/wallets/adjust", Role.ACCOUNTANT, showing("adjust"), this::adjust);
        router.form("/wallets/transfer", Role.ACCOUNTANT, showing("transfer"), this::transfer);
    }

    private void statement(ConsoleRequest request) {
        request.render(
                "wallet/page",
                "wallet",
                wallets.balances(request.merchantId(), request.text("name")),
                "page",
                wallets.entries(
                        request.merchantId(), request.text("name"), request.days(), Sort.NEWEST, request.page()));
    }

    private void download(ConsoleRequest request) {
        request.export(
                "wallet statement",
                Spreadsheets.walletStatement(wallets, request.merchant(), request.text("name"), request.days()));
    }

    private Consumer<ConsoleRequest> showing(String action) {
        return request -> request.render(
                "wallet/form",
                "action",
                action,
                "wallet",
                wallets.balances(request.merchantId(), request.text("name")));
    }

    private void adjust(ConsoleRequest request) {
        Currency currency = request.currency("currency");
        long sign = switch (request.text("direction")) {
            case "add" -> 1;
            case "take" -> -1;
            default -> throw new InvalidField("direction", "must be add or take");
        };
        String reason = request.given("reason").orElseThrow(() -> new Problem(422, "no_reason", ""));
        WalletChanges.AdjustmentView made = Batcher.await(changes.adjust(
                        request.merchantId(),
                        request.text("name"),
                        new WalletChanges.NewAdjustment(
                                sign * request.amount(currency), currency.getCurrencyCode(), reason),
                        request.caller("name", "direction", "amount", "currency", "reason")))
                .get();
        finish(
                request,
                Activity.Action.ADJUST,
                made.id(),
                made.wallet() + (made.amount() < 0 ? " -" : " +") + new Money(Math.abs(made.amount()), currency));
    }

    /** A person's slip of the finger must not open a wallet, so the one that receives must exist. */
    private void transfer(ConsoleRequest request) {
        Currency currency = request.currency("currency");
        if (wallets.balances(request.merchantId(), request.text("receiver"))
                        .balances()
                        .isEmpty()
                || request.text("receiver").equals(request.text("name"))) {
            throw new Problem(422, "no_such_wallet", "");
        }
        WalletChanges.TransferView made = Batcher.await(changes.transfer(
                        request.merchantId(),
                        new WalletChanges.NewTransfer(
                                request.text("name"),
                                request.text("receiver"),
                                request.amount(currency),
                                currency.getCurrencyCode(),
                                request.text("reason")),
                        request.caller("name", "receiver", "amount", "currency", "reason")))
                .get();
        finish(
                request,
                Activity.Action.TRANSFER,
                made.id(),
                made.from() + " → " + made.to() + " " + new Money(made.amount(), currency));
    }

    private static void finish(ConsoleRequest request, Activity.Action action, String id, String detail) {
        request.record(action, id, detail);
        request.finish("/wallets/entries?name=" + Form.escape(request.text("name")), action);
    }
}
