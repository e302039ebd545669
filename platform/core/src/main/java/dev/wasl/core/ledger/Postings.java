package dev.wasl.core.ledger;

import dev.wasl.core.order.Charge;
import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Dispute;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Refund;
import dev.wasl.core.order.Standing;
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
public final class Postings {
    private record Item(Transfer.Kind kind, ChargeKey charge, String id, Currency currency) {}

    /** By ledger account; debits are positive. They sum to zero. */
    private record Position(Map<String, Long> amounts, Instant at) {}

    private final Map<Item, Position> positions = new LinkedHashMap<>();

    private Postings(Order order) {
        for (Charge charge : order.charges()) {
            post(order.payment(charge.key().payment()).intent(), order.standing(charge));
        }
    }

    /** The entries of the one event that lies between two states. */
    public static List<Transfer> between(Order before, Order after, Instant now) {
        Map<Item, Position> old = new Postings(before).positions;
        Map<Item, Position> current = new Postings(after).positions;
        Set<Item> items = new LinkedHashSet<>(current.keySet());
        items.addAll(old.keySet());
        List<Transfer> transfers = new ArrayList<>();
        for (Item item : items) {
            Position was = old.get(item);
            Position is = current.get(item);
            Map<String, Long> change = new TreeMap<>(is == null ? Map.of() : is.amounts());
            if (was != null) {
                was.amounts().forEach((account, amount) -> change.merge(account, -amount, Long::sum));
            }
            // A correction belongs to the day on which it is made.
            Instant at = is != null && (was == null || !was.at().equals(is.at())) ? is.at() : now;
            pairUp(item, change, at, transfers);
        }
        return transfers;
    }

    private static void pairUp(Item item, Map<String, Long> change, Instant at, List<Transfer> transfers) {
        for (Map.Entry<String, Long> debit : change.entrySet()) {
            for (Map.Entry<String, Long> credit : change.entrySet()) {
                long amount = Math.min(debit.getValue(), -credit.getValue());
                if (amount > 0) {
                    transfers.add(new Transfer(
                            item.kind(),
                            debit.getKey(),
                            credit.getKey(),
                            new Money(amount, item.currency()),
                            item.charge(),
                            at));
                    debit.setValue(debit.getValue() - amount);
                    credit.setValue(credit.getValue() + amount);
                }
            }
        }
    }

    private void post(Intent intent, Standing standing) {
        Charge charge = standing.charge();
        Currency currency = charge.amount().currency();
        String source = source(intent);
        String home = home(intent, charge);
        move(
                new Item(Transfer.Kind.CHARGE, charge.key(), charge.key().id(), currency),
                source,
                home,
                charge.amount().minor(),
                charge.at());
        // What goes back first empties the place where the charge lies. Any more is the merchant's loss.
        long left = charge.amount().minor();
        for (Refund refund : standing.refunds()) {
            if (refund.succeeded() || refund.unsettled()) {
                Item item = new Item(Transfer.Kind.REFUND, charge.key(), refund.id(), currency);
                String paidFrom = refund.origin() == Refund.Origin.OUTSIDE ? LedgerAccount.OUTSIDE : source;
                String credit = refund.succeeded() ? paidFrom : LedgerAccount.REFUNDS_IN_FLIGHT;
                long covered = Math.min(left, refund.amount().minor());
                left -= covered;
                move(item, home, credit, covered, refund.at());
                move(item, LedgerAccount.EXCESS_REFUNDS, credit, refund.amount().minor() - covered, refund.at());
            }
        }
        // A sale stays a sale when it is charged back.
        left = home.equals(LedgerAccount.SALES) ? 0 : left;
        for (Dispute dispute : standing.disputes()) {
            if (dispute.holdsMoney()) {
                Item item = new Item(Transfer.Kind.DISPUTE, charge.key(), dispute.id(), currency);
                long recovered = Math.min(left, dispute.amount().minor());
                left -= recovered;
                move(item, home, source, recovered, dispute.at());
                move(item, LedgerAccount.DISPUTES, source, dispute.amount().minor() - recovered, dispute.at());
            }
        }
    }

    private static String source(Intent intent) {
        return intent.payingWallet() == null
                ? LedgerAccount.gateway(intent.account())
                : LedgerAccount.wallet(intent.payingWallet());
    }

    private static String home(Intent intent, Charge charge) {
        if (charge.state() != Charge.State.APPLIED) {
            return LedgerAccount.HELD;
        }
        String wallet = intent.terms().wallet();
        return wallet == null ? LedgerAccount.SALES : LedgerAccount.wallet(wallet);
    }

    private void move(Item item, String debit, String credit, long amount, Instant at) {
        Map<String, Long> amounts = positions
                .computeIfAbsent(item, any -> new Position(new HashMap<>(), at))
                .amounts();
        amounts.merge(debit, amount, Long::sum);
        amounts.merge(credit, -amount, Long::sum);
    }
}
