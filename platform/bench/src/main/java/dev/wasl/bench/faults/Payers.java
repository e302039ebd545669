package dev.wasl.bench.faults;

import dev.wasl.bench.lab.Gateway;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** They pay every checkout that a gateway has, even one whose address never reached Wasl. */
final class Payers {
    private static final int DECLINED_FIRST_PERCENT = 10;
    private static final int LATE_PERCENT = 5;

    private final List<Gateway<?>> gateways;
    private final Random random;
    private final Map<Till, Long> nextNumbers = new HashMap<>();

    Payers(List<Gateway<?>> gateways, long seed) {
        this.gateways = gateways;
        this.random = new Random(seed);
    }

    /** Most of the checkouts that are new since the last call. */
    void payNew() {
        for (Gateway<?> gateway : gateways) {
            for (Sale sale : newSales(gateway.till())) {
                if (random.nextInt(100) < DECLINED_FIRST_PERCENT) {
                    gateway.till().attempt(sale.number(), Transaction.Status.FAILED);
                }
                if (random.nextInt(100) >= LATE_PERCENT) {
                    gateway.till().attempt(sale.number(), Transaction.Status.SUCCEEDED);
                }
            }
        }
    }

    /** All that can still be paid. */
    void payRest() {
        for (Gateway<?> gateway : gateways) {
            gateway.till().sales().stream()
                    .filter(Payers::hasPage)
                    .forEach(sale -> gateway.till().attempt(sale.number(), Transaction.Status.SUCCEEDED));
        }
    }

    private static boolean hasPage(Sale sale) {
        return !sale.rules().contains(Sale.Rule.SAVED_CARD);
    }

    /** Follows the till's series of numbers, since listing its sales costs more with each one. */
    private List<Sale> newSales(Till till) {
        Long next = nextNumbers.computeIfAbsent(
                till, any -> till.sales().stream().findFirst().map(Sale::number).orElse(null));
        List<Sale> sales = new ArrayList<>();
        if (next != null) {
            long number = next;
            for (Optional<Sale> sale = till.find(number); sale.isPresent(); sale = till.find(++number)) {
                if (sale.get().number() == number && hasPage(sale.get())) {
                    sales.add(sale.get());
                }
            }
            nextNumbers.put(till, number);
        }
        return sales;
    }
}
