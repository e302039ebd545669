package dev.wasl.core.gateways;

import dev.wasl.core.domain.Command;
import dev.wasl.core.domain.Decision;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.ReversalRules;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.NoticeWrite;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.support.Caller;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A gateway's answer to a money operation, with its evidence. They commit together under the order's lock, so that an
 * answer is either booked or, if the operation is being reversed by then, only kept.
 *
 * @param evidence null if the answer has no findings
 * @param command what the answer means if the operation has no reversal
 * @param approves whether it says that money moved
 */
record AnswerWrite(
        @Override String merchant,
        OrderName order,
        OperationId operation,
        @Nullable NoticeWrite evidence,
        Command command,
        boolean approves)
        implements Write<Order> {

    @Override
    public void declare(Locks locks) {
        locks.order(merchant, order);
        if (evidence != null) {
            evidence.declare(locks);
        }
    }

    @Override
    public Order apply(WriteTransaction transaction) {
        boolean late =
                !transaction.order(merchant, order).reversalsOf(operation).isEmpty();
        if (evidence != null) {
            (late ? withoutFacts(evidence) : evidence).apply(transaction);
        }
        if (late && !approves) {
            return transaction.order(merchant, order);
        }
        Decision decision =
                transaction.decide(merchant, order, late ? new ReversalRules.RecordLateApproval(operation) : command);
        return transaction.record(
                merchant,
                order,
                decision,
                Caller.WASL.actor(),
                late && evidence != null ? evidence.rawNotice().id() : null);
    }

    private static NoticeWrite withoutFacts(NoticeWrite write) {
        return new NoticeWrite(
                write.rawNotice(),
                write.findings().stream()
                        .map(finding -> Finding.of(finding.references(), List.of()))
                        .toList(),
                null);
    }
}
