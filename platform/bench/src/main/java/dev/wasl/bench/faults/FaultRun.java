package dev.wasl.bench.faults;

import dev.wasl.bench.lab.Await;
import dev.wasl.bench.lab.Gateway;
import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Store;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.load.Aside;
import dev.wasl.bench.load.Endpoint;
import dev.wasl.loopback.DatabaseLink;
import dev.wasl.server.simulation.Faults;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Payments come in waves. In the middle of each a host is killed, and in most something else breaks too. */
public final class FaultRun {
    private static final List<String> PROVIDERS = List.of("stripe", "paymob", "fawry", "kashier", "paytabs");

    private static final int ONE_AT_THE_BANK_IN = 6;

    /** A host is killed before the optimising compiler has paid for itself. */
    private static final String SHORT_LIVED = "-XX:TieredStopAtLevel=1";

    /** Brings retries and sweeps forward, since they would take hours. It leaves out what may be a live job's lease. */
    private static final String HURRY = """
            update jobs set due = now() where ctid = any(array(
                select ctid from jobs
                where split_part(lane, '/', 1) in ('checkouts', 'calls', 'sweeps', 'deliveries')
                  and due > now() and due not between now() + interval '7 s' and now() + interval '16 s'
                for update skip locked))""";

    private enum Trouble {
        DATABASE_KILLED,
        CONNECTIONS_CUT,
        ENDPOINT_DOWN,
        NOTHING_ELSE
    }

    private final Lab lab;
    private final Random random;
    private final Store store;
    private final Queue<String> surprises = new ConcurrentLinkedQueue<>();
    private final Balancer balancer = new Balancer();
    private final List<Gateway<?>> gateways = new ArrayList<>();
    private final List<Wasl> hosts = new ArrayList<>();
    private final List<DatabaseLink> links = new ArrayList<>();
    private final Crowd customers;
    private final NoticeSenders couriers;
    private final ShopApp app;
    private final Endpoint endpoint;
    private final Payers payers;
    private final Gateway<?> bank;
    private final BankSales bankSales;

    private FaultRun(Lab lab) throws IOException {
        this.lab = lab;
        random = new Random(lab.options().seed());
        store = lab.database();
        customers = lab.own(new Crowd("customer", 16, surprises));
        couriers = new NoticeSenders(
                lab.own(new Crowd("courier", 32, surprises)), balancer, lab.own(new Store(store.address())));
        Merchant shop = new Merchant("shop");
        for (String provider :
                Stream.concat(PROVIDERS.stream(), Stream.of("paypal")).toList()) {
            Gateway<?> gateway = lab.gateway(provider, couriers);
            gateways.add(gateway);
            shop.at(gateway, "rate_limit", 10_000);
        }
        bank = lab.bank();
        shop.at(bank);
        Crowd clerks = lab.own(new Crowd("clerk", 8, surprises));
        app = new ShopApp(shop, PROVIDERS, gateways, balancer, clerks);
        bankSales = new BankSales(shop, app, clerks);
        endpoint = lab.own(new Endpoint(event -> {
            app.receive(event);
            bankSales.receive(event);
        }));
        shop.with("endpoints", endpoint.section());

        payers = new Payers(List.copyOf(gateways), random.nextLong());
        gateways.add(bank);
        // The product's own two minutes at full scale, and sooner in a run that would be over by then.
        Map<String, String> sweep = Map.of("first_after", Math.max(20, lab.scaled(120)) + "s");
        for (int i = 0; i < 2; i++) {
            DatabaseLink link = lab.own(new DatabaseLink(store.address()));
            Wasl host = lab.own(new Wasl(lab, store, link.address(), List.of(shop), Map.of("sweep", sweep)));
            links.add(link);
            hosts.add(host);
            balancer.add(host);
        }
    }

    public static void run(Lab lab) throws IOException {
        audited(lab);
    }

    static Audit audited(Lab lab) throws IOException {
        FaultRun run = new FaultRun(lab);
        int kills = Math.max(3, lab.scaled(50));
        run.strike(kills, lab.scaled(100_000) / kills);
        return run.audit(kills);
    }

    /** Which of Stripe's notices may be dropped is for the {@link NoticeSenders} to say. */
    private static Faults faultsOf(Gateway<?> gateway) {
        int dropped = gateway.provider().equals("stripe") ? 0 : 5;
        return new Faults(dropped, 10, 10, Duration.ZERO, 2, 1, 3, Duration.ofMillis(30));
    }

    private void strike(int waves, int size) throws IOException {
        hosts.forEach(host -> host.launch(SHORT_LIVED));
        hosts.forEach(Wasl::awaitReady);
        gateways.forEach(gateway -> gateway.simulated().misbehave(faultsOf(gateway)));
        // A fault cuts the whole link, and the bank reads its messages in turn, so none may hang.
        bank.simulated().misbehave(new Faults(0, 0, 0, Duration.ZERO, 2, 0, 3, Duration.ZERO));
        bank.frames().delayAnswers(Duration.ofMillis(30));
        bankSales.importToken(bank);
        CompletableFuture<Void> ended = new CompletableFuture<>();
        lab.own(() -> ended.complete(null));
        CompletableFuture<Void> paying = Aside.run(() -> {
            while (!ended.isDone()) {
                payers.payNew();
                Await.pause(Duration.ofMillis(100));
            }
        });
        List<Trouble> schedule = IntStream.range(0, waves)
                .mapToObj(wave -> Trouble.values()[wave % Trouble.values().length])
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(schedule, random);
        for (int wave = 0; wave < waves; wave++) {
            for (int i = 0; i < size; i++) {
                int number = wave * size + i;
                Random choices = new Random(random.nextLong());
                customers.add(
                        number % ONE_AT_THE_BANK_IN == 0
                                ? () -> bankSales.sell(number)
                                : () -> app.sell(number, choices));
            }
            int strikeAt = size / 4 + random.nextInt(size / 2 + 1);
            Await.until("the wave is under way", () -> customers.unfinished() <= strikeAt);
            Wasl victim = hosts.get(random.nextInt(hosts.size()));
            victim.process().kill();
            cause(schedule.get(wave), Duration.ofMillis(500 + random.nextInt(1500)));
            victim.launch(SHORT_LIVED);
            victim.awaitReady();
            Await.until(
                    "the wave has passed",
                    () -> customers.unfinished() == 0
                            && couriers.unfinished() + store.jobsIn("checkouts") < Math.max(size, 1000));
            lab.report().progress("wave " + (wave + 1) + " of " + waves + ": " + schedule.get(wave));
        }
        ended.complete(null);
        paying.join();
    }

    private void cause(Trouble trouble, Duration outage) throws IOException {
        switch (trouble) {
            case DATABASE_KILLED -> lab.postgres().crash();
            case CONNECTIONS_CUT -> {
                for (DatabaseLink link : links) {
                    link.cut();
                }
                Await.pause(outage);
                links.forEach(DatabaseLink::restore);
            }
            case ENDPOINT_DOWN -> {
                endpoint.down(true);
                Await.pause(outage);
                endpoint.down(false);
            }
            case NOTHING_ELSE -> {}
        }
    }

    private Audit audit(int kills) {
        gateways.forEach(gateway -> gateway.simulated().misbehave(Faults.NONE));
        Audit audit = new Audit(store, gateways, app, couriers.acknowledged);
        Map<String, List<String>> faults = settle(audit);

        Report report = lab.report();
        report.figure("Seed", lab.options().seed());
        report.figure("Hosts killed", kills);
        report.figure("Payments", app.payments.size(), "");
        report.figure("Distinct notices acknowledged", couriers.acknowledged.size(), "");
        report.figure("Stripe's notices dropped", couriers.droppedOfStripe.get(), "");
        report.figure("Events delivered", app.events.size(), "");
        report.figure(
                "Checkouts opened again after an unknown outcome",
                (double) store.number("select count(*) from events where type = 'checkout.renewed'"),
                "");
        report.figure("Refunds", tally("select status as name from refunds"));
        report.figure(
                "Holds and confirmations",
                tally("select type as name from events where type in ('payment.authorized', 'confirmation.started')"));
        report.figure(
                "Captures and releases",
                tally("select data ->> 'kind' || 's' as name from events where type = 'hold.operation_started'"));
        report.figure(
                "Reversals at the bank",
                (double) store.number("select count(*) from events where type = 'reversal.started'"),
                "");
        report.figure(
                "Saved cards' charges",
                tally(
                        "select distinct on (data ->> 'id') data -> 'state' ->> 'status' as name from events where type like 'card_charge.%' order by data ->> 'id', sequence desc"));
        report.figure(
                "Saved cards' charges that were unknown for a time",
                (double)
                        store.number(
                                "select count(distinct data ->> 'id') from events where type = 'card_charge.updated' and data -> 'state' ->> 'status' = 'unknown'"),
                "");
        report.figure("Open cases", tally("select kind as name from cases where status = 'open'"));
        report.checkNone("Unexpected answers", surprises);
        faults.forEach(report::checkNone);
        hosts.forEach(Wasl::close);
        hosts.get(0).verify();
        return audit;
    }

    /** The faults of the last turn. It ends when two turns in a row find none, or time is up. */
    private Map<String, List<String>> settle(Audit audit) {
        Map<String, List<String>> faults = new LinkedHashMap<>();
        AtomicInteger quietTurns = new AtomicInteger();
        Await.within(Duration.ofSeconds(60L + lab.scaled(300)), () -> {
            payers.payRest();
            store.sql().execute(HURRY);
            Await.pause(Duration.ofMillis(500L + lab.scaled(5000)));
            long waiting = couriers.unfinished() + app.unfinished() + store.jobsIn("checkouts");
            faults.put("Requests and checkouts still waiting", Collections.nCopies((int) waiting, "not answered"));
            faults.putAll(audit.faults());
            boolean quiet = faults.values().stream().allMatch(List::isEmpty);
            return quietTurns.updateAndGet(turns -> quiet ? turns + 1 : 0) == 2;
        });
        return faults;
    }

    private String tally(String names) {
        List<String> counts =
                store.texts("select count(*) || ' ' || name from (" + names + ") named group by name order by name");
        return counts.isEmpty() ? "none" : String.join(", ", counts);
    }
}
