package dev.wasl.core.gateways;

import dev.wasl.core.domain.Command;
import dev.wasl.core.domain.OperationCommands;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.ReversalRules;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.store.Writer;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Finding;
import java.util.List;

/**
 * Commits what comes of one sending of a money operation. It holds no order, since tens of thousands may wait at once.
 *
 * @param reference the payment's, under which a late answer is kept
 */
record AnswerRecorder(
        Writer writer,
        Inquirer inquirer,
        GatewayAccount<?> account,
        OrderName order,
        OperationId id,
        String attempt,
        String reference) {

    /** Returns the order as the answer left it. */
    Order store(OperationCall.Reply reply) {
        return commit(
                reply.evidence(),
                new OperationCommands.RecordOutcome(id, attempt, new Outcome.Done<>(reply.answer())),
                !reply.isDecline());
    }

    /** Ends the call, whose answer has been {@linkplain #store stored} if it was done. */
    Order finish(Outcome<Order> outcome) {
        if (outcome instanceof Outcome.Done<Order> done) {
            return done.value();
        }
        Outcome<OperationCommands.Answer> failure = outcome.map(never -> {
            throw new AssertionError(outcome);
        });
        return commit(Inquiries.Answer.nothing(), new OperationCommands.RecordOutcome(id, attempt, failure), false);
    }

    void storeLateApproval(byte[] words) {
        commit(
                new Inquiries.Answer(List.of(Finding.of(reference)), words),
                new ReversalRules.RecordLateApproval(id),
                true);
    }

    private Order commit(Inquiries.Answer evidence, Command command, boolean approves) {
        return writer.commit(
                new AnswerWrite(account.merchant(), order, id, inquirer.writeOf(account, evidence), command, approves));
    }
}
