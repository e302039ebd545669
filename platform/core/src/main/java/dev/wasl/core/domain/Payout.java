package dev.wasl.core.domain;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Money that a gateway sent to the merchant's bank.
 *
 * @param reference the gateway's id, which a payout that was entered by hand may lack
 * @param amount what the bank is to receive
 * @param fee with {@code tax}, what the gateway kept besides and has not been booked otherwise, in minor units
 */
public record Payout(
        String id,
        int account,
        @Nullable String reference,
        Money amount,
        long fee,
        long tax,
        Instant sentAt,
        @Nullable Deposit deposit,
        @Nullable Reversal reversal) {
    public enum Status {
        IN_TRANSIT,
        DEPOSITED,
        /** The money went back to the gateway. */
        FAILED,
        /** It was booked by mistake. */
        CANCELLED
    }

    /** What led to a payout's present state. */
    public enum Change {
        SENT,
        IDENTIFIED,
        DEPOSITED,
        REVERSED
    }

    /** @param bank the merchant's name for the bank account */
    public record Deposit(String bank, Instant at) {}

    public record Reversal(boolean cancelled, String reason, Instant at) {}

    public Status status() {
        if (reversal != null) {
            return reversal.cancelled() ? Status.CANCELLED : Status.FAILED;
        }
        return deposit == null ? Status.IN_TRANSIT : Status.DEPOSITED;
    }

    public Event.PayoutChanged sent() {
        return new Event.PayoutChanged(Change.SENT, this);
    }

    public Event.PayoutChanged identified(String gatewayId) {
        return new Event.PayoutChanged(
                Change.IDENTIFIED, new Payout(id, account, gatewayId, amount, fee, tax, sentAt, deposit, reversal));
    }

    public Event.PayoutChanged deposited(Deposit at) {
        require(status() == Status.IN_TRANSIT);
        return new Event.PayoutChanged(
                Change.DEPOSITED, new Payout(id, account, reference, amount, fee, tax, sentAt, at, null));
    }

    public Event.PayoutChanged reversed(Reversal by) {
        require(reversal == null);
        return new Event.PayoutChanged(
                Change.REVERSED, new Payout(id, account, reference, amount, fee, tax, sentAt, deposit, by));
    }

    /** The entries of the change that led to this state. */
    List<Posting> postings(Change change) {
        return switch (change) {
            case SENT -> sending();
            case IDENTIFIED -> List.of();
            case DEPOSITED -> depositing();
            case REVERSED -> reversing(requireNonNull(reversal));
        };
    }

    private List<Posting> sending() {
        String gateway = LedgerAccount.gateway(account);
        return Stream.of(
                        posting(Posting.Kind.PAYOUT, LedgerAccount.PAYOUTS_IN_TRANSIT, gateway, amount.minor(), sentAt),
                        posting(Posting.Kind.FEE, LedgerAccount.FEES, gateway, fee, sentAt),
                        posting(Posting.Kind.FEE, LedgerAccount.FEE_TAX, gateway, tax, sentAt))
                .filter(posting -> posting.amount().minor() > 0)
                .toList();
    }

    private List<Posting> depositing() {
        return List.of(
                posting(Posting.Kind.DEPOSIT, place(), LedgerAccount.PAYOUTS_IN_TRANSIT, amount.minor(), arrival()));
    }

    /** A mistake is undone on its own days, so that no month shows it. A failure is news of its day, and the fees stay. */
    private List<Posting> reversing(Reversal by) {
        if (!by.cancelled()) {
            return List.of(posting(
                    Posting.Kind.PAYOUT,
                    LedgerAccount.gateway(account),
                    place(),
                    amount.minor(),
                    later(by.at(), arrival())));
        }
        return Stream.concat(sending().stream(), deposit == null ? Stream.empty() : depositing().stream())
                .map(made -> posting(
                        made.kind(),
                        /* debit= */ made.credit(),
                        /* credit= */ made.debit(),
                        made.amount().minor(),
                        made.at()))
                .toList();
    }

    private String place() {
        return deposit == null ? LedgerAccount.PAYOUTS_IN_TRANSIT : LedgerAccount.bank(deposit.bank());
    }

    /** A bank gives only a date, which must not put the arrival before the sending. */
    private Instant arrival() {
        return deposit == null ? sentAt : later(deposit.at(), sentAt);
    }

    private Posting posting(Posting.Kind kind, String debit, String credit, long minor, Instant at) {
        return new Posting(
                kind, debit, credit, amount.withMinor(minor), at, new Posting.Source(account, null, null, null));
    }

    private void require(boolean allowed) {
        if (!allowed) {
            throw new Rejection(
                    Rejection.Code.INVALID_STATE,
                    Message.of("payout_ended", "the payout is already {0}", EnumNames.of(status())));
        }
    }

    private static Instant later(Instant one, Instant other) {
        return Collections.max(List.of(one, other));
    }
}
