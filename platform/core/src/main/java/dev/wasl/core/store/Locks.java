package dev.wasl.core.store;

import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.support.Caller;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What the writes of one transaction have declared. */
public final class Locks {
    final SortedSet<Integer> accounts = new TreeSet<>();
    final Set<LockKey> idempotencyKeys = new HashSet<>();
    final List<NoticeWrite> notices = new ArrayList<>();
    final Set<ReferenceKey> references = new HashSet<>();
    final SortedSet<LockKey> orders = new TreeSet<>();
    final Set<LockKey> newOrders = new LinkedHashSet<>();
    final SortedSet<LockKey> wallets = new TreeSet<>();

    Locks() {}

    /** For long work, so only with {@link Writer#commitAlone}. */
    public void account(int id) {
        accounts.add(id);
    }

    public void idempotencyKey(String merchant, Caller caller) {
        IdempotencyKeys.keyOf(merchant, caller).ifPresent(idempotencyKeys::add);
    }

    public void reference(ReferenceKey reference) {
        references.add(reference);
    }

    /** The wallets that its payments use are locked with it. */
    public void order(String merchant, OrderName name) {
        orders.add(new LockKey(merchant, name.value()));
    }

    /** For an order that may not exist yet. */
    public void newOrder(String merchant, OrderName name) {
        order(merchant, name);
        newOrders.add(new LockKey(merchant, name.value()));
    }

    /** For a new payment: its order, which may not exist yet, and its wallet. */
    public void newPayment(String merchant, PaymentSpec payment) {
        newOrder(merchant, payment.order());
        walletsOf(merchant, payment);
    }

    public void wallet(String merchant, String name) {
        wallets.add(new LockKey(merchant, name));
    }

    void walletsOf(String merchant, PaymentSpec payment) {
        Stream.of(payment.payingWallet(), payment.terms().wallet())
                .filter(Objects::nonNull)
                .forEach(name -> wallet(merchant, name));
    }
}
