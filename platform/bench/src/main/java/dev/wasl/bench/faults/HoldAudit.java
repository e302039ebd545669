package dev.wasl.bench.faults;

import dev.wasl.bench.lab.Gateway;
import dev.wasl.bench.lab.Store;
import dev.wasl.spi.simulator.Sale;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jooq.Record;

/** The part of the {@link Audit} about money that Wasl itself takes or releases: holds, confirmations and saved cards. */
record HoldAudit(Store store, List<Gateway<?>> gateways, ShopApp app) {
    private static final String OWNERS =
            "select reference, payment_id, order_name from payment_references where payment_id is not null";

    private record Owned(Sale sale, String payment, String order) {
        @Override
        public String toString() {
            return payment + " of " + order + ": " + sale;
        }
    }

    Map<String, List<String>> faults() {
        List<Owned> sales = sales();
        Set<String> withCase = new HashSet<>(store.texts(Audit.WITH_OPEN_CASE));
        Map<String, List<Owned>> debitsByOrder = sales.stream()
                .filter(each -> each.sale().charge().isPresent())
                .collect(Collectors.groupingBy(Owned::order));

        Map<String, List<String>> faults = new LinkedHashMap<>();
        faults.put("Payers debited twice by Wasl", those(debitsByOrder.values(), debits -> debits.size() > 1));
        faults.put("Captures that nobody asked for", those(sales, this::isCapturedUnasked));
        faults.put(
                "Holds left behind, with no case",
                those(sales, each -> each.sale().hold().isPresent() && !withCase.contains(each.payment())));
        faults.put(
                "Payments still authorized, with no case",
                those(
                        store.texts("select id from payments where status = 'authorized'"),
                        payment -> !withCase.contains(payment)));
        return faults;
    }

    /** Those that take no money unless Wasl asks. */
    private List<Owned> sales() {
        Map<String, Record> owners = store.sql().fetch(OWNERS).intoMap(row -> row.get(0, String.class), row -> row);
        return gateways.stream()
                .flatMap(gateway -> gateway.till().sales().stream())
                .filter(sale -> sale.rules().contains(Sale.Rule.HOLD)
                        || sale.rules().contains(Sale.Rule.NEEDS_CONFIRMATION)
                        || sale.rules().contains(Sale.Rule.SAVED_CARD))
                .map(sale -> Optional.ofNullable(owners.get(sale.reference()))
                        .map(row -> new Owned(sale, row.get(1, String.class), row.get(2, String.class)))
                        .orElseGet(() -> new Owned(sale, "no payment", sale.reference())))
                .toList();
    }

    private boolean isCapturedUnasked(Owned each) {
        return each.sale().rules().contains(Sale.Rule.HOLD)
                && each.sale()
                        .charge()
                        .filter(charge -> charge.amount().minor() != app.capturesAsked.getOrDefault(each.payment(), 0L))
                        .isPresent();
    }

    private static <T> List<String> those(Collection<T> all, Predicate<T> faulty) {
        return all.stream().filter(faulty).map(Object::toString).toList();
    }
}
