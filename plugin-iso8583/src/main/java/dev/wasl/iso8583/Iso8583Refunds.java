package dev.wasl.iso8583;

import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;

/** A refund has a retrieval reference of its own, so that no bank can take its reversal for the purchase's. */
final class Iso8583Refunds implements Refunds<Iso8583Settings> {
    @Override
    public Outcome<Receipt> refund(Account<Iso8583Settings> account, Request request) {
        Call call = new Call(account);
        return call.ask(call.namingOriginal(call.request(Operation.REFUND, request.amount())))
                .join()
                .then(Call::requireApproval)
                .map(answer ->
                        new Receipt(Fact.RefundStatus.SUCCEEDED, call.trace().reference()));
    }
}
