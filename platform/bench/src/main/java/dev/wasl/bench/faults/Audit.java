package dev.wasl.bench.faults;

import dev.wasl.bench.lab.Gateway;
import dev.wasl.bench.lab.Store;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Holds Wasl's database against what the gateways and the merchant's app saw for themselves. */
record Audit(Store store, List<Gateway<?>> gateways, ShopApp app, Set<String> acknowledgedNotices) {
    private static final String BOOKS = """
            select a.provider || ' ' || c.transaction_id, coalesce(e.held, 0), coalesce(e.in_flight, 0), c.payment_id, c.state
            from charges c
            join accounts a on a.id = c.account_id
            left join (select account_id, transaction_id,
                              sum(amount * ((debit like 'gateway:%')::int - (credit like 'gateway:%')::int)) as held,
                              sum(amount * ((credit = ?)::int - (debit = ?)::int)) as in_flight
                       from entries where kind <> 'fee' group by 1, 2) e using (account_id, transaction_id)""";
    private static final int EXPLAINED = 5;
    private static final String HISTORY = """
            select e.recorded_at || ' ' || e.type || ' ' || e.data from payment_references r
            join payments p on (p.merchant, p.id) = (r.merchant, r.payment_id)
            join events e on (e.merchant, e.stream) = (p.merchant, p.order_id)
            where r.reference = ? order by e.sequence""";

    static final String WITH_OPEN_CASE =
            "select data ->> 'payment' from cases where status = 'open' and data ->> 'payment' is not null";

    /** @param returning the part of what is held that an unsettled refund may have taken */
    private record Booked(long held, long returning, String payment, String state) {}

    private record Matched(String charge, Sale sale, Booked booked, boolean hasCase) {
        boolean applied() {
            return booked.state().equals("applied");
        }
    }

    /** What is wrong, by the promise that it breaks. */
    Map<String, List<String>> faults() {
        Map<String, List<String>> faults = new LinkedHashMap<>();
        faults.put(
                "Acknowledged notices that are not stored", missing(acknowledgedNotices, "select sha256 from notices"));
        faults.put("Acknowledged payments that are not stored", missing(app.payments, "select id from payments"));
        faults.put("Acknowledged refunds that are not stored", missing(app.refunds, "select id from refunds"));
        faults.put("Delivered events that are not in the feed", missing(app.events, "select event_id from feed"));
        faults.put(
                "Events not delivered",
                absent(
                        store.texts(
                                "select id from events where type <> 'payment.created' and type = any(string_to_array(?, ' '))",
                                String.join(" ", EventType.PUBLISHED)),
                        app.events));
        faults.put(
                "Orders fulfilled twice",
                app.fulfilments.entrySet().stream()
                        .filter(order -> order.getValue().size() > 1)
                        .map(Object::toString)
                        .toList());
        faults.put(
                "Paid orders never fulfilled",
                absent(
                        store.texts("select name from orders where applied_charge is not null"),
                        app.fulfilments.keySet()));
        // A saved card's charge that the gateway does not show stays pending until a person has looked.
        faults.put(
                "Payments still pending",
                store.texts("select id from payments where status = 'pending' and id not in (" + WITH_OPEN_CASE
                        + " and kind = 'unknown_outcome' and data ->> 'subject' like 'chg%')"));
        faults.put(
                "Refunds unsettled, with no case",
                store.texts("select id || ' ' || status from refunds where status not in ('succeeded', 'superseded')"
                        + " and payment_id not in (" + WITH_OPEN_CASE + ")"));
        compareBooks(faults);
        faults.putAll(new HoldAudit(store, gateways, app).faults());
        return faults;
    }

    private void compareBooks(Map<String, List<String>> faults) {
        Map<String, Booked> books = store.sql()
                .fetch(BOOKS, LedgerAccount.REFUNDS_IN_FLIGHT, LedgerAccount.REFUNDS_IN_FLIGHT)
                .intoMap(
                        row -> row.get(0, String.class),
                        row -> new Booked(
                                row.get(1, Long.class),
                                row.get(2, Long.class),
                                row.get(3, String.class),
                                row.get(4, String.class)));
        Set<String> withCase = new HashSet<>(store.texts(WITH_OPEN_CASE));
        List<String> unmatched = new ArrayList<>();
        List<Matched> matched = new ArrayList<>();
        for (Gateway<?> gateway : gateways) {
            for (Sale sale : gateway.till().sales()) {
                if (sale.charge().isEmpty()) {
                    continue;
                }
                String charge = gateway.provider() + " " + gateway.simulated().chargeId(sale);
                Booked booked = books.remove(charge);
                // Every payer pays the right amount, so a mismatch is a charge on the wrong payment.
                if (booked == null || booked.state().equals("mismatched")) {
                    unmatched.add(charge + " for " + sale.reference()
                            + (unmatched.size() < EXPLAINED ? " after " + store.texts(HISTORY, sale.reference()) : ""));
                } else {
                    matched.add(new Matched(charge, sale, booked, withCase.contains(booked.payment())));
                }
            }
        }
        faults.put("Paid checkouts not matched to a payment", unmatched);
        faults.put("Charges that no gateway has", List.copyOf(books.keySet()));
        faults.put("Ledger differences that no case explains", those(matched, Audit::differs));
        faults.put(
                "Surplus charges kept, with no case",
                those(matched, each -> !each.applied() && each.sale().held() > 0 && !each.hasCase()));
        faults.put("Charges refunded twice", those(matched, each -> refundsOf(each.sale()) > 1));
        faults.put("Refunds that nobody asked for", those(matched, this::isRefundedUnasked));
    }

    /** A case excuses only a difference of exactly the refund whose outcome is unknown. */
    private static boolean differs(Matched each) {
        long gap = each.booked().held() - each.sale().held();
        return gap != 0 && !(each.hasCase() && gap == each.booked().returning());
    }

    private boolean isRefundedUnasked(Matched each) {
        long refunded = each.sale().refunded().minor();
        return each.applied()
                && refunded > 0
                && refunded != app.refundsAsked.getOrDefault(each.booked().payment(), 0L);
    }

    private static long refundsOf(Sale sale) {
        return sale.transactions().stream()
                .filter(each -> each.kind() == Transaction.Kind.REFUND)
                .count();
    }

    private static List<String> those(List<Matched> charges, Predicate<Matched> faulty) {
        return charges.stream()
                .filter(faulty)
                .map(each -> each.charge() + " holds " + each.sale().held() + ", against " + each.booked())
                .toList();
    }

    private List<String> missing(Set<String> acknowledged, String stored) {
        return absent(List.copyOf(acknowledged), new HashSet<>(store.texts(stored)));
    }

    private static List<String> absent(List<String> wanted, Set<String> present) {
        return wanted.stream().filter(each -> !present.contains(each)).toList();
    }
}
