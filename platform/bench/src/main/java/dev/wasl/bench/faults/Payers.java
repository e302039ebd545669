package dev.wasl.bench.faults;

import dev.wasl.bench.lab.Gateway;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** They pay every checkout that a gateway has, even one whose address never reached Wasl. */
final class Payers {
    private static final int DECLINED_FIRST_PERCENT = 10;
    private static final int LATE_PERCENT = 5;

    private final List<Gateway<?>> gateways;
    private final Random random;
    private final Map<String, Integer> seen = new HashMap<>();

    Payers(List<Gateway<?>> gateways, long seed) {
        this.gateways = gateways;
        this.random = new Random(seed);
    }

    /** Most of the checkouts that are new since the last call. */
    synchronized void payNew() {
        for (Gateway<?> gateway : gateways) {
            List<Sale> sales = gateway.till().sales();
            for (Sale sale : sales.subList(seen.getOrDefault(gateway.provider(), 0), sales.size())) {
                if (random.nextInt(100) < DECLINED_FIRST_PERCENT) {
                    gateway.till().attempt(sale.number(), Transaction.Status.FAILED);
                }
                if (random.nextInt(100) >= LATE_PERCENT) {
                    gateway.till().attempt(sale.number(), Transaction.Status.SUCCEEDED);
                }
            }
            seen.put(gateway.provider(), sales.size());
        }
    }

    /** All that can still be paid. */
    void payRest() {
        for (Gateway<?> gateway : gateways) {
            gateway.till().sales().forEach(sale -> gateway.till().attempt(sale.number(), Transaction.Status.SUCCEEDED));
        }
    }
}
