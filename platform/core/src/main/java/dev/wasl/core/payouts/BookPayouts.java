package dev.wasl.core.payouts;

import static dev.wasl.core.schema.Tables.PAYOUTS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.Payout;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/**
 * Books the payouts that a gateway's report or statement lists. Repeats and order change nothing. The result is the amount
 * that the books have for each, since a second figure for a payout never replaces the first.
 */
public record BookPayouts(GatewayAccount<?> account, List<Stated> stated, IdGenerator ids, String actor)
        implements Write<Map<BookPayouts.Stated, Money>> {
    /** A person may have entered the day on which the money arrived. */
    private static final Duration SAME_PAYOUT_WITHIN = Duration.ofDays(5);

    public record Stated(String reference, Money amount, Instant at, boolean failed) {}

    @Override
    public String merchant() {
        return account.merchant();
    }

    @Override
    public void declare(Locks locks) {
        locks.account(account.id());
    }

    @Override
    public Map<Stated, Money> apply(WriteTransaction transaction) {
        LockedPayouts payouts = new LockedPayouts(transaction, merchant(), actor);
        Condition ofAccount = PAYOUTS.ACCOUNT_ID.eq(account.id()).and(LockedPayouts.stands());
        Map<String, Payout> known = new HashMap<>();
        payouts.find(
                        ofAccount,
                        PAYOUTS.REFERENCE.eq(
                                DSL.any(stated.stream().map(Stated::reference).toArray(String[]::new))))
                .forEach(payout -> known.put(requireNonNull(payout.reference()), payout));
        List<Payout> unnamed = new ArrayList<>(payouts.find(ofAccount, PAYOUTS.REFERENCE.isNull()));

        Map<Stated, Money> booked = new HashMap<>();
        for (Stated line : stated.stream()
                .sorted(Comparator.comparing(Stated::failed).thenComparing(Stated::at))
                .toList()) {
            Payout payout = known.computeIfAbsent(
                    line.reference(),
                    reference -> payouts.append(takeSame(unnamed, line)
                            .map(byHand -> byHand.identified(reference))
                            .orElseGet(() -> new Payout(
                                            ids.next("payout"),
                                            account.id(),
                                            reference,
                                            line.amount(),
                                            0,
                                            0,
                                            line.at(),
                                            null,
                                            null)
                                    .sent())));
            if (line.failed() && payout.reversal() == null) {
                known.put(line.reference(), payouts.append(payout.reversed(new Payout.Reversal(false, "", line.at()))));
                transaction.openCase(merchant(), failure(line));
            }
            booked.put(line, payout.amount());
        }
        return booked;
    }

    /** A payout that was entered by hand without its reference must not be booked again when the gateway lists it. */
    private static Optional<Payout> takeSame(List<Payout> unnamed, Stated line) {
        Function<Payout, Duration> distance =
                payout -> Duration.between(payout.sentAt(), line.at()).abs();
        Optional<Payout> same = unnamed.stream()
                .filter(payout -> payout.amount().equals(line.amount())
                        && distance.apply(payout).compareTo(SAME_PAYOUT_WITHIN) <= 0)
                .min(Comparator.comparing(distance));
        same.ifPresent(unnamed::remove);
        return same;
    }

    private NewCase failure(Stated line) {
        Message summary = Message.of(
                "payout_failed",
                "The payout {0} of {1} from {2} failed, and the gateway owes that money again. Check the bank details that it has.",
                line.reference(),
                line.amount(),
                account.providerId());
        return new NewCase(
                Case.Kind.PAYOUT_FAILED, account.id() + "/" + line.reference(), summary, null, line.amount(), true);
    }
}
