package dev.wasl.core.gateways;

import dev.wasl.core.domain.Capture;
import dev.wasl.core.domain.Debit;
import dev.wasl.core.domain.MoneyOperation;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.domain.Release;
import dev.wasl.core.domain.Reversal;
import dev.wasl.spi.call.Dispatch;
import dev.wasl.spi.call.SavedCards;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a plugin with reversals is told about the request that it sends. */
final class Dispatches {
    private Dispatches() {}

    /** Null unless the operation was permitted with a trace. */
    static @Nullable Dispatch of(
            Order order,
            MoneyOperation operation,
            boolean repeat,
            Optional<SavedCards.Card> card,
            Consumer<byte[]> approvedLate) {
        String trace = operation.state().trace();
        return trace == null
                ? null
                : new Dispatch(
                        trace,
                        repeat,
                        originalOf(order, operation),
                        card.map(SavedCards.Card::token).orElse(null),
                        card.map(SavedCards.Card::expires).orElse(null),
                        approvedLate);
    }

    private static Dispatch.@Nullable Original originalOf(Order order, MoneyOperation operation) {
        MoneyOperation original = operation instanceof Reversal reversal
                ? order.operation(reversal.original())
                : order.cardChargeOf(operation.payment())
                        .filter(charge -> !charge.id().equals(operation.id()))
                        .orElse(null);
        if (original == null || original.state().trace() == null) {
            return null;
        }
        return new Dispatch.Original(kindOf(order, original), original.state().trace());
    }

    private static Dispatch.Kind kindOf(Order order, MoneyOperation original) {
        if (original instanceof Refund) {
            return Dispatch.Kind.REFUND;
        } else if (original instanceof Capture) {
            return Dispatch.Kind.CAPTURE;
        } else if (original instanceof Debit) {
            return order.payment(original.payment()).spec().terms().hold() ? Dispatch.Kind.HOLD : Dispatch.Kind.CHARGE;
        } else if (original instanceof Release || original instanceof Reversal) {
            throw new IllegalArgumentException(original.id() + " is repeated, and never reversed");
        }
        throw new AssertionError(original);
    }
}
