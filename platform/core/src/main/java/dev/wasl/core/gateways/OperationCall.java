package dev.wasl.core.gateways;

import dev.wasl.core.domain.MoneyOperation;
import dev.wasl.core.domain.OperationCommands;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.domain.RefundRules;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * How one kind of money operation reaches a plugin.
 *
 * @param ability its name in metrics and messages
 * @param resendWindow for how long the gateway deduplicates it; zero if it does not
 */
record OperationCall<S>(
        String ability, Duration resendWindow, Function<Account<S>, Outcome<OperationCommands.Answer>> send) {
    static <S> OperationCall<S> of(GatewayAccount<S> account, Order order, MoneyOperation operation) {
        CheckoutKey checkout = order.payment(operation.payment()).latestCheckout();
        if (operation instanceof Refund refund) {
            Refunds.Request request =
                    new Refunds.Request(refund.id().value(), refund.charge().id(), refund.amount(), checkout);
            return of(
                    account,
                    "refunds",
                    account.provider().refunds(),
                    Refunds::resendWindow,
                    (plugin, with) -> plugin.refund(with, request)
                            .map(receipt -> new OperationCommands.Answer(
                                    RefundRules.statusOf(receipt.status()), receipt.gatewayId())));
        }
        throw new AssertionError(operation);
    }

    private static <S, A> OperationCall<S> of(
            GatewayAccount<S> account,
            String name,
            Optional<A> ability,
            Function<A, Duration> resendWindow,
            BiFunction<A, Account<S>, Outcome<OperationCommands.Answer>> send) {
        return new OperationCall<>(
                name,
                ability.map(resendWindow).orElse(Duration.ZERO),
                with -> ability.map(plugin -> send.apply(plugin, with))
                        .orElseGet(() -> GatewayCalls.unsupported(account.providerId(), name)));
    }

    boolean isDeduplicated() {
        return !resendWindow.isZero();
    }
}
