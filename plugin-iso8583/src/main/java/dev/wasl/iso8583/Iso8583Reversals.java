package dev.wasl.iso8583;

import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reversals;

final class Iso8583Reversals implements Reversals<Iso8583Settings> {
    @Override
    public Outcome<String> trace(Account<Iso8583Settings> account) {
        return account.connection(Link.class).trace().map(Trace::stored);
    }

    @Override
    public Outcome<Result> reverse(Account<Iso8583Settings> account, Money amount) {
        Call call = new Call(account);
        return call.undo(call.reversal(amount, ResponseCode.TOO_LATE))
                .map(answer -> ResponseCode.of(answer).findsNothing() ? Result.NOTHING_TO_REVERSE : Result.REVERSED);
    }
}
