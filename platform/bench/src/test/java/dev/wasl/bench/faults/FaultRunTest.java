package dev.wasl.bench.faults;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Report;
import dev.wasl.server.simulation.Faults;
import dev.wasl.server.simulation.SimulatedGateway;
import dev.wasl.spi.Money;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FaultRunTest {
    /** For each check that the database alone can break, the damage that must break it. */
    private static final Map<String, String> DAMAGE = Map.ofEntries(
            entry("Acknowledged notices that are not stored", "delete from notices where source <> 'inquiry'"),
            entry("Acknowledged payments that are not stored", "delete from payments where status = 'cancelled'"),
            entry("Acknowledged refunds that are not stored", "delete from refunds"),
            entry("Delivered events that are not in the feed", "delete from feed where type = 'payment.paid'"),
            entry("Events not delivered", "update events set id = id || 'x' where type = 'refund.succeeded'"),
            entry("Paid orders never fulfilled", "update orders set applied_charge = 'x'"),
            entry("Payments still pending", "update payments set status = 'pending' where status = 'cancelled'"),
            entry("Refunds unsettled, with no case", "update refunds set status = 'unknown'"),
            entry("Paid checkouts not matched to a payment", "delete from charges where state <> 'applied'"),
            entry("Charges that no gateway has", "update charges set transaction_id = transaction_id || 'x'"),
            entry("Ledger differences that no case explains", "delete from entries where kind = 'refund'"),
            entry("Payers debited twice by Wasl", "update payment_references set order_name = 'one'"),
            entry("Captures that nobody asked for", "update payment_references set payment_id = payment_id || 'x'"),
            entry("Payments still authorized, with no case", "update payments set status = 'authorized'"),
            entry("Surplus charges kept, with no case", "update charges set state = 'surplus'"));

    @Test
    void everyPromiseSurvivesTheFaultsAndEveryCheckCanFail(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
            throws IOException {
        Report report = new Report();

        try (Lab lab =
                new Lab(folder, new Lab.Options(0.006, "-XX:+UseSerialGC", false, 1, Optional.empty()), report)) {
            lab.run("faults", same -> {
                Audit audit = FaultRun.audited(lab);
                assertThat(report.failures()).as(report.markdown()).isEmpty();
                assertThat(checksBrokenByDamage(audit))
                        .containsAll(audit.faults().keySet());
            });
        }

        assertThat(report.failures()).as(report.markdown()).isEmpty();
    }

    private static Set<String> checksBrokenByDamage(Audit audit) {
        Set<String> broken = new HashSet<>();
        DAMAGE.forEach((check, damage) -> {
            // A replica's session is not stopped by the triggers that keep history append-only.
            audit.store().sql().execute("begin; set local session_replication_role = replica; " + damage);
            if (failing(audit).contains(check)) {
                broken.add(check);
            }
            audit.store().sql().execute("rollback");
        });
        assertThat(failing(audit)).isEmpty();

        audit.app().fulfilments.values().forEach(events -> events.add("evt_second"));
        SimulatedGateway gateway = audit.gateways().get(0).simulated();
        // The hosts have stopped, so every notice is dropped.
        gateway.misbehave(new Faults(100, 0, 0, Duration.ZERO, 0, 0, 0, Duration.ZERO));
        Till till = gateway.till();
        till.sales().forEach(sale -> till.refund(sale.number(), 1, null));
        till.open("held", Money.of(100, "EGP"), till.now(), null, Map.of(), Set.of(Sale.Rule.HOLD))
                .ifPresent(sale -> till.authorize(sale.number()));
        Stream.of(
                        "Orders fulfilled twice",
                        "Holds left behind, with no case",
                        "Charges refunded twice",
                        "Refunds that nobody asked for")
                .filter(failing(audit)::contains)
                .forEach(broken::add);
        return broken;
    }

    private static List<String> failing(Audit audit) {
        Map<String, List<String>> faults = audit.faults();
        faults.values().removeIf(List::isEmpty);
        return List.copyOf(faults.keySet());
    }
}
