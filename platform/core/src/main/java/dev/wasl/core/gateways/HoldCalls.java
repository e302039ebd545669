package dev.wasl.core.gateways;

import dev.wasl.core.domain.Capture;
import dev.wasl.core.domain.HoldOperation;
import dev.wasl.core.domain.OperationCommands;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.gateways.OperationCall.Reply;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.util.Optional;

/** How a capture or a release reaches a plugin. */
final class HoldCalls {
    /** A release is safe to repeat at any gateway, and this outlasts the day for which it may wait in the queue. */
    private static final Duration RELEASE_RESEND_WINDOW = Duration.ofDays(2);

    private HoldCalls() {}

    static <S> OperationCall<S> of(GatewayAccount<S> account, HoldOperation operation, Holds.Request request) {
        Optional<Holds<S>> holds = account.provider().holds();
        return operation instanceof Capture
                ? OperationCall.of(
                        account,
                        "captures",
                        holds,
                        Holds::resendWindow,
                        (plugin, with) -> plugin.capture(with, request).map(HoldCalls::accepted))
                : OperationCall.of(
                        account,
                        "releases",
                        holds,
                        any -> RELEASE_RESEND_WINDOW,
                        (plugin, with) -> release(plugin, with, request));
    }

    /** At a gateway that keeps no rest, voiding a hold that was captured from could undo the charge. */
    private static <S> Outcome<Reply> release(Holds<S> plugin, Account<S> account, Holds.Request request) {
        return request.amount().equals(request.authorized()) || plugin.keepsRest()
                ? plugin.release(account, request).map(HoldCalls::accepted)
                : new Outcome.Done<>(
                        new Reply(new OperationCommands.Answer(Status.SUCCEEDED, null), Inquiries.Answer.nothing()));
    }

    /** Its facts settle it. A pending capture is known by its attempt, whose decline fails it. */
    private static Reply accepted(Inquiries.Answer answer) {
        String attempt = Inquirer.facts(answer.findings(), Fact.Pending.class)
                .map(Fact.Pending::id)
                .findFirst()
                .orElse(null);
        return new Reply(new OperationCommands.Answer(Status.ACCEPTED, attempt), answer);
    }
}
