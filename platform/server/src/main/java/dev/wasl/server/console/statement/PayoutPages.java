package dev.wasl.server.console.statement;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.payouts.NewPayout;
import dev.wasl.core.payouts.PayoutView;
import dev.wasl.core.payouts.Payouts;
import dev.wasl.core.support.Caller;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import java.time.LocalDate;
import java.util.Currency;

/** What each gateway owes, its payouts, and what a person says of them. */
public record PayoutPages(Payouts payouts) {
    public void addTo(ConsoleRouter router) {
        router.page("/payouts", this::list);
        router.form("/payouts/new", Role.ACCOUNTANT, request -> request.render("payouts/form"), this::create);
        router.page("/payouts/{id}", this::show);
        router.action("/payouts/{id}", Role.ACCOUNTANT, this::change, this::show);
    }

    private void list(ConsoleRequest request) {
        LocalDate date = request.date("date").orElseGet(request::today);
        request.render(
                "payouts/list",
                "date",
                date,
                "balances",
                payouts.balances().on(request.merchant(), date),
                "page",
                payouts.queries().list(request.merchantId(), null, null, request.page()));
    }

    private void show(ConsoleRequest request) {
        request.render(
                "payouts/page",
                "payout",
                payouts.queries().get(request.merchantId(), request.id()),
                "page",
                payouts.queries().lines(request.merchantId(), request.id(), request.page()));
    }

    private void create(ConsoleRequest request) {
        Currency currency = request.currency("currency");
        PayoutView payout = payouts.create(
                request.merchant(),
                new NewPayout(
                        request.text("provider"),
                        request.amount(currency),
                        currency.getCurrencyCode(),
                        request.text("date"),
                        request.given("reference").map(String::strip).orElse(null),
                        request.optionalAmount("fee", currency),
                        request.optionalAmount("tax", currency)),
                request.caller("provider", "amount", "currency", "date", "reference", "fee", "tax"));
        finish(request, payout, Activity.Action.RECORD_PAYOUT);
    }

    private void change(ConsoleRequest request) {
        Merchant merchant = request.merchant();
        Caller caller = request.caller("action", "date", "bank", "reason");
        LocalDate date = request.date("date").orElse(null);
        String reason = request.text("reason");
        switch (request.text("action")) {
            case "deposit" ->
                finish(
                        request,
                        payouts.deposit(
                                merchant, request.id(), request.given("bank").orElse(null), date, caller),
                        Activity.Action.DEPOSIT_PAYOUT);
            case "fail" ->
                finish(
                        request,
                        payouts.fail(merchant, request.id(), date, reason, caller),
                        Activity.Action.FAIL_PAYOUT);
            case "cancel" ->
                finish(request, payouts.cancel(merchant, request.id(), reason, caller), Activity.Action.CANCEL_PAYOUT);
            default -> throw new InvalidField("action", "must be deposit, fail or cancel");
        }
    }

    private static void finish(ConsoleRequest request, PayoutView payout, Activity.Action done) {
        request.record(done, payout.id(), new Money(payout.amount(), payout.currency()).toString());
        request.finish("/payouts/" + payout.id(), done);
    }
}
