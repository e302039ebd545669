package dev.wasl.bench.faults;

import dev.wasl.bench.lab.Gateway;
import dev.wasl.bench.lab.Store;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds Wasl's database against what the gateways and the merchant's app saw for themselves. */
record Audit(Store store, List<Gateway<?>> gateways, ShopApp app, Set<String> acknowledgedNotices) {
    private static final String BOOKS = """
            select a.provider || ' ' || c.transaction_id, coalesce(e.held, 0), c.payment_id, c.state = 'applied'
            from charges c
            join accounts a on a.id = c.account_id
            left join (select account_id, transaction_id,
                              sum(amount * ((debit like 'gateway:%')::int - (credit like 'gateway:%')::int)) as held
                       from entries where kind <> 'fee' group by 1, 2) e using (account_id, transaction_id)""";
    private static final String WITH_OPEN_CASE =
            "select data ->> 'payment' from cases where status = 'open' and data ->> 'payment' is not null";

    private record Booked(long held, String payment, boolean applied) {}

    /** What is wrong, by the promise that it breaks. */
    Map<String, List<String>> faults() {
        Map<String, List<String>> faults = new LinkedHashMap<>();
        faults.put(
                "Acknowledged notices that are not stored", missing(acknowledgedNotices, "select sha256 from notices"));
        faults.put("Acknowledged payments that are not stored", missing(app.payments, "select id from payments"));
        faults.put("Acknowledged refunds that are not stored", missing(app.refunds, "select id from refunds"));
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
        faults.put(
                "Events not delivered",
                absent(store.texts("select event_id from feed where type <> 'payment.created'"), app.events));
        faults.put("Payments still pending", store.texts("select id from payments where status = 'pending'"));
        faults.put(
                "Refunds unsettled, with no case",
                store.texts(
                        "select id || ' ' || status from refunds where status in ('queued', 'sent', 'accepted', 'unknown') and payment_id not in ("
                                + WITH_OPEN_CASE + ")"));
        compareBooks(faults);
        return faults;
    }

    private void compareBooks(Map<String, List<String>> faults) {
        Map<String, Booked> books = new HashMap<>();
        store.sql()
                .fetch(BOOKS)
                .forEach(row -> books.put(
                        row.get(0, String.class),
                        new Booked(row.get(1, Long.class), row.get(2, String.class), row.get(3, Boolean.class))));
        Set<String> withCase = new HashSet<>(store.texts(WITH_OPEN_CASE));
        List<String> unmatched = new ArrayList<>();
        List<String> differing = new ArrayList<>();
        List<String> kept = new ArrayList<>();
        List<String> refundedTwice = new ArrayList<>();
        for (Gateway<?> gateway : gateways) {
            for (Sale sale : gateway.till().sales()) {
                if (sale.charge().isEmpty()) {
                    continue;
                }
                String charge = gateway.provider() + " " + gateway.simulated().chargeId(sale);
                Booked booked = books.remove(charge);
                if (booked == null) {
                    unmatched.add(charge + " for " + sale.reference());
                } else if (booked.held() != sale.held() && !withCase.contains(booked.payment())) {
                    differing.add(charge + " holds " + sale.held() + ", against " + booked);
                } else if (!booked.applied() && sale.held() > 0 && !withCase.contains(booked.payment())) {
                    kept.add(charge);
                }
                if (sale.transactions().stream()
                                .filter(each -> each.kind() == Transaction.Kind.REFUND)
                                .count()
                        > 1) {
                    refundedTwice.add(charge);
                }
            }
        }
        faults.put("Paid checkouts not matched to a payment", unmatched);
        faults.put("Charges that no gateway has", List.copyOf(books.keySet()));
        faults.put("Ledger differences with no case", differing);
        faults.put("Surplus charges kept, with no case", kept);
        faults.put("Charges refunded twice", refundedTwice);
    }

    private List<String> missing(Set<String> acknowledged, String stored) {
        return absent(List.copyOf(acknowledged), new HashSet<>(store.texts(stored)));
    }

    private static List<String> absent(List<String> wanted, Set<String> present) {
        return wanted.stream().filter(each -> !present.contains(each)).toList();
    }
}
