package dev.wasl.core.gateways;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.wasl.core.cards.PaymentMethods;
import dev.wasl.core.domain.CardCharge;
import dev.wasl.core.domain.Confirmation;
import dev.wasl.core.domain.HoldOperation;
import dev.wasl.core.domain.MoneyOperation;
import dev.wasl.core.domain.OperationCommands;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.domain.RefundRules;
import dev.wasl.core.domain.Reversal;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reversals;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * How one kind of money operation reaches a plugin.
 *
 * @param ability its name in metrics and messages
 * @param resendWindow for how long the gateway deduplicates it; zero if it does not
 */
record OperationCall<S>(
        String ability, Duration resendWindow, Function<Account<S>, CompletableFuture<Outcome<Reply>>> send) {
    private static final Duration WITHOUT_END = Duration.ofDays(36_500);

    /** @param evidence stored and applied as an inquiry's answer is */
    record Reply(OperationCommands.Answer answer, Inquiries.Answer evidence) {
        boolean isDecline() {
            return answer.status() == Status.FAILED
                    || Inquirer.facts(evidence.findings(), Fact.FinalDecline.class)
                            .findAny()
                            .isPresent();
        }
    }

    /** @param card the saved card that the operation's payment charges, if there is one and Wasl still has it */
    static <S> OperationCall<S> of(
            GatewayAccount<S> account,
            StoredOrder stored,
            MoneyOperation operation,
            Optional<PaymentMethods.Stored> card,
            PublicUrls urls) {
        Order order = stored.order();
        CheckoutKey checkout = order.payment(operation.payment()).openedCheckout();
        String id = operation.id().value();
        if (operation instanceof Refund refund) {
            Refunds.Request request = new Refunds.Request(
                    id,
                    refund.charge().id(),
                    refund.amount(),
                    checkout,
                    urls.webhook(account.providerId(), order.merchant()),
                    order.charge(refund.charge()).orElseThrow().amount());
            return of(
                    account,
                    "refunds",
                    account.provider().refunds(),
                    Refunds::resendWindow,
                    (plugin, with) -> plugin.refund(with, request).map(OperationCall::reply));
        } else if (operation instanceof Confirmation confirmation) {
            Confirmations.Request request = new Confirmations.Request(
                    id,
                    confirmation.approval(),
                    confirmation.amount(),
                    checkout,
                    order.payment(operation.payment()).spec().terms().hold());
            return of(
                    account,
                    "confirmations",
                    account.provider().confirmations(),
                    Confirmations::resendWindow,
                    (plugin, with) -> plugin.confirm(with, request).map(receipt -> reply(receipt, request)));
        } else if (operation instanceof CardCharge) {
            Checkouts.Request asked = stored.checkoutRequest(operation.payment(), checkout.reference(), urls);
            Optional<SavedCards.Request> request = card.filter(each -> !each.removed())
                    .map(PaymentMethods.Stored::card)
                    .map(each -> new SavedCards.Request(
                            asked.reference(), asked.purchase(), each.token(), each.expires(), asked.noticeUrl()));
            return started(
                    account,
                    "saved_cards",
                    account.provider().savedCards(),
                    SavedCards::resendWindow,
                    (plugin, with) -> request.map(each -> plugin.startCharge(with, each))
                            .orElseGet(() -> completedFuture(new Outcome.Refused<>("the card has been removed")))
                            .thenApply(outcome -> outcome.map(
                                    answer -> new Reply(new OperationCommands.Answer(Status.ACCEPTED, null), answer))));
        } else if (operation instanceof Reversal reversal) {
            return of(
                    account,
                    "reversals",
                    account.provider().reversals(),
                    any -> WITHOUT_END,
                    (plugin, with) -> plugin.reverse(with, reversal.amount())
                            .map(result -> new Reply(
                                    new OperationCommands.Answer(
                                            Status.SUCCEEDED,
                                            result == Reversals.Result.REVERSED
                                                    ? requireNonNull(with.dispatch())
                                                            .trace()
                                                    : null),
                                    Inquiries.Answer.nothing())));
        } else if (operation instanceof HoldOperation ending) {
            return HoldCalls.of(
                    account,
                    ending,
                    new Holds.Request(
                            id,
                            ending.hold(),
                            ending.amount(),
                            order.holds().of(ending).amount(),
                            checkout,
                            urls.webhook(account.providerId(), order.merchant())));
        }
        throw new AssertionError(operation);
    }

    static <S, A> OperationCall<S> of(
            GatewayAccount<S> account,
            String name,
            Optional<A> ability,
            Function<A, Duration> resendWindow,
            BiFunction<A, Account<S>, Outcome<Reply>> send) {
        return started(
                account, name, ability, resendWindow, (plugin, with) -> completedFuture(send.apply(plugin, with)));
    }

    private static <S, A> OperationCall<S> started(
            GatewayAccount<S> account,
            String name,
            Optional<A> ability,
            Function<A, Duration> resendWindow,
            BiFunction<A, Account<S>, CompletableFuture<Outcome<Reply>>> start) {
        return new OperationCall<>(
                name,
                ability.map(resendWindow).orElse(Duration.ZERO),
                with -> ability.map(plugin -> start.apply(plugin, with))
                        .orElseGet(() -> completedFuture(GatewayCalls.unsupported(account.providerId(), name))));
    }

    private static Reply reply(Refunds.Receipt receipt) {
        return new Reply(
                new OperationCommands.Answer(RefundRules.statusOf(receipt.status()), receipt.gatewayId()),
                Inquiries.Answer.nothing());
    }

    private static Reply reply(Confirmations.Receipt receipt, Confirmations.Request request) {
        OperationCommands.Answer answer = switch (receipt.status()) {
            case CHARGED, AUTHORIZED, PENDING -> new OperationCommands.Answer(Status.ACCEPTED, null);
            case DECLINED -> new OperationCommands.Answer(Status.FAILED, request.approval());
            case APPROVAL_LOST -> new OperationCommands.Answer(Status.FAILED, null);
        };
        return new Reply(answer, receipt.answer());
    }

    boolean isDeduplicated() {
        return !resendWindow.isZero();
    }
}
