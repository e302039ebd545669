package dev.wasl.iso8583;

import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.util.List;

/** A completion is an advice: the bank knows its repeat, so it is repeated and never reversed. */
final class Iso8583Holds implements Holds<Iso8583Settings> {
    private static final String CANCELLED = "17";

    @Override
    public Outcome<Inquiries.Answer> capture(Account<Iso8583Settings> account, Request request) {
        Call call = new Call(account);
        HoldId hold = HoldId.parse(request.hold());
        Message completion = call.followUp(Operation.COMPLETION.type, request.amount())
                .with(Message.APPROVAL_CODE, hold.approvalCode())
                .with(Message.RESPONSE_CODE, ResponseCode.APPROVED);
        return call.complete(completion)
                .then(Call::requireApproval)
                .map(answer -> Call.showing(
                        answer,
                        List.of(request.checkout().reference()),
                        new Fact.Charged(
                                hold.reference(), request.amount(), call.trace().at(), Checkouts.Way.CARD, null),
                        request.captured()));
    }

    @Override
    public Outcome<Inquiries.Answer> release(Account<Iso8583Settings> account, Request request) {
        Call call = new Call(account);
        Message reversal = call.reversal(request.authorized(), CANCELLED)
                .with(Message.APPROVAL_CODE, HoldId.parse(request.hold()).approvalCode());
        return call.undo(reversal)
                .map(answer -> Call.showing(
                        answer,
                        List.of(request.checkout().reference()),
                        new Fact.Authorized(request.hold(), request.authorized(), Fact.HoldStatus.RELEASED)));
    }

    @Override
    public Duration resendWindow() {
        return Duration.ofDays(7);
    }
}
