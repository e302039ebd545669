package dev.wasl.core.domain;

import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * An order's state says where its money stands, and an event's entries are the change in that. So two histories that
 * end in the same state end in the same balances, and a reversal needs no rule of its own.
 */
public final class Postings implements PostingRules {
    private record Item(Posting.Kind kind, Posting.Source source, String id, Currency currency) {}

    /** By ledger account; debits are positive. They sum to zero. */
    private record Position(Map<String, Long> amounts, Instant at) {}

    @Override
    public List<Posting> of(Event event) {
        if (event instanceof Event.OfWallets change) {
            return WalletRules.postingsOf(change);
        }
        return event instanceof Event.OfAccount ofAccount ? ofAccount.postings() : List.of();
    }

    @Override
    public List<Posting> between(Order before, Order after, Instant now) {
        Map<Item, Position> old = positionsOf(before);
        Map<Item, Position> current = positionsOf(after);
        Set<Item> items = new LinkedHashSet<>(current.keySet());
        items.addAll(old.keySet());
        List<Posting> postings = new ArrayList<>();
        for (Item item : items) {
            Position was = old.get(item);
            Position is = current.get(item);
            Map<String, Long> change = new TreeMap<>(is == null ? Map.of() : is.amounts());
            if (was != null) {
                was.amounts().forEach((account, amount) -> change.merge(account, -amount, Long::sum));
            }
            // A correction belongs to the day on which it is made.
            Instant at = is != null && (was == null || !was.at().equals(is.at())) ? is.at() : now;
            pairUp(item, change, at, postings);
        }
        return postings;
    }

    private static void pairUp(Item item, Map<String, Long> change, Instant at, List<Posting> postings) {
        for (Map.Entry<String, Long> debit : change.entrySet()) {
            for (Map.Entry<String, Long> credit : change.entrySet()) {
                long amount = Math.min(debit.getValue(), -credit.getValue());
                if (amount > 0) {
                    postings.add(new Posting(
                            item.kind(),
                            debit.getKey(),
                            credit.getKey(),
                            new Money(amount, item.currency()),
                            at,
                            item.source()));
                    debit.setValue(debit.getValue() - amount);
                    credit.setValue(credit.getValue() + amount);
                }
            }
        }
    }

    private static Map<Item, Position> positionsOf(Order order) {
        Map<Item, Position> positions = new LinkedHashMap<>();
        order.charges()
                .forEach(charge ->
                        post(positions, order.payment(charge.key().payment()).spec(), order.balanceOf(charge)));
        return positions;
    }

    private static void post(Map<Item, Position> positions, PaymentSpec spec, ChargeBalance balance) {
        Charge charge = balance.charge();
        Currency currency = charge.amount().currency();
        Posting.Source ofCharge = new Posting.Source(spec.account(), charge.key(), null);
        String source = sourceAccount(spec);
        String target = targetAccount(spec, charge);
        move(
                positions,
                new Item(Posting.Kind.CHARGE, ofCharge, charge.key().id(), currency),
                source,
                target,
                charge.amount().minor(),
                charge.at());
        // What goes back first empties the place where the charge lies. Any more is the merchant's loss.
        long left = charge.amount().minor();
        for (Refund refund : balance.refunds()) {
            if (refund.succeeded() || refund.unsettled()) {
                Item item = new Item(Posting.Kind.REFUND, ofCharge, refund.id().value(), currency);
                String paidFrom = refund.origin() == Refund.Origin.OUTSIDE ? LedgerAccount.OUTSIDE : source;
                String credit = refund.succeeded() ? paidFrom : LedgerAccount.REFUNDS_IN_FLIGHT;
                long covered = Math.min(left, refund.amount().minor());
                left -= covered;
                move(positions, item, target, credit, covered, refund.state().at());
                move(
                        positions,
                        item,
                        LedgerAccount.EXCESS_REFUNDS,
                        credit,
                        refund.amount().minor() - covered,
                        refund.state().at());
            }
        }
        // A sale stays a sale when it is charged back.
        left = target.equals(LedgerAccount.SALES) ? 0 : left;
        for (Dispute dispute : balance.disputes()) {
            if (dispute.holdsMoney()) {
                Item item = new Item(Posting.Kind.DISPUTE, ofCharge, dispute.id(), currency);
                long recovered = Math.min(left, dispute.amount().minor());
                left -= recovered;
                move(positions, item, target, source, recovered, dispute.at());
                move(
                        positions,
                        item,
                        LedgerAccount.DISPUTES,
                        source,
                        dispute.amount().minor() - recovered,
                        dispute.at());
            }
        }
    }

    private static String sourceAccount(PaymentSpec spec) {
        if (spec.account() == PaymentSpec.OUTSIDE) {
            return LedgerAccount.OUTSIDE;
        }
        return spec.payingWallet() == null
                ? LedgerAccount.gateway(spec.account())
                : LedgerAccount.wallet(spec.payingWallet());
    }

    private static String targetAccount(PaymentSpec spec, Charge charge) {
        if (charge.state() != Charge.State.APPLIED) {
            return LedgerAccount.HELD;
        }
        String wallet = spec.terms().wallet();
        return wallet == null ? LedgerAccount.SALES : LedgerAccount.wallet(wallet);
    }

    private static void move(
            Map<Item, Position> positions, Item item, String debit, String credit, long amount, Instant at) {
        Map<String, Long> amounts = positions
                .computeIfAbsent(item, any -> new Position(new HashMap<>(), at))
                .amounts();
        amounts.merge(debit, amount, Long::sum);
        amounts.merge(credit, -amount, Long::sum);
    }
}
