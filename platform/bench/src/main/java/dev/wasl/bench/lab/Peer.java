package dev.wasl.bench.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wasl.bench.load.Load;
import dev.wasl.bench.load.Round;
import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.config.Ports;
import dev.wasl.spi.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** {@code @supabase/stripe-sync-engine}, writing to its own schema of a host's database. */
public final class Peer {
    private static final Path SOURCE =
            Lab.HOME.resolve("../../platform/bench/peer").normalize();
    private static final List<Integer> POOL_SIZES = List.of(8, 20, 40);

    private final Report report;
    private final Store store;
    private final Map<Integer, Integer> ports = new TreeMap<>();
    private int pool = POOL_SIZES.get(1);
    private boolean tuned;
    private long acknowledged;

    public Peer(Lab lab, Store store, String webhookSecret) {
        this.report = lab.report();
        this.store = store;
        Path log = lab.file("peer.log");
        List<String> install = List.of(
                "npm", "install", "--prefix", SOURCE.toString(), "--ignore-scripts", "--no-package-lock", "--no-audit");
        if (Files.notExists(SOURCE.resolve("node_modules")) && new Child(install, Map.of(), log).exitCode() != 0) {
            throw new IllegalStateException("npm could not install the peer; see " + log);
        }
        // Its migrations give a function to this role.
        if (store.number("select count(*) from pg_roles where rolname = 'postgres'") == 0) {
            store.sql().execute("create role postgres");
        }
        POOL_SIZES.forEach(size -> ports.put(size, Ports.free()));
        DatabaseAddress database = store.address();
        String credentials = database.user().orElseThrow() + ":"
                + database.password().orElseThrow().reveal();
        Map<String, String> environment = Map.of(
                "NODE_ENV",
                "production",
                "DATABASE_URL",
                database.url().replace("jdbc:postgresql://", "postgresql://" + credentials + "@"),
                "WEBHOOK_SECRET",
                webhookSecret,
                "PORTS",
                new String(Json.write(ports), UTF_8));
        Child node =
                lab.own(new Child(List.of("node", SOURCE.resolve("serve.cjs").toString()), environment, log));
        node.awaitReady(() -> node.output().contains("listening"));
    }

    /** The first rush is its warm-up, which also finds its fastest pool size. */
    public Round rush(List<byte[]> notices) {
        settle();
        return tuned ? send(Wasl.CONNECTIONS, notices) : tune(notices);
    }

    public Round oneAtATime(List<byte[]> notices) {
        settle();
        return send(1, notices);
    }

    private void settle() {
        store.awaitFeed();
        store.settle();
    }

    private Round send(int connections, List<byte[]> notices) {
        Round round = Load.closed(requireNonNull(ports.get(pool)), connections, notices)
                .requireNoFailure();
        acknowledged += round.acknowledged();
        return round;
    }

    /** Every size gets two turns, and is judged by its second. */
    private Round tune(List<byte[]> notices) {
        int turns = POOL_SIZES.size() * 2;
        Map<Integer, Round> trials = new TreeMap<>();
        for (int turn = 0; turn < turns; turn++) {
            pool = POOL_SIZES.get(turn % POOL_SIZES.size());
            trials.put(
                    pool,
                    send(
                            Wasl.CONNECTIONS,
                            notices.subList(notices.size() * turn / turns, notices.size() * (turn + 1) / turns)));
        }
        var best = Collections.max(
                trials.entrySet(),
                Comparator.comparingDouble(trial -> trial.getValue().rate()));
        pool = best.getKey();
        tuned = true;
        report.progress("the peer by pool size: " + trials);
        return best.getValue();
    }

    public long stored() {
        return store.number("select count(*) from stripe.payment_intents where status = 'succeeded'");
    }

    public void check() {
        report.check("Peer: rows, against notices acknowledged", stored(), acknowledged);
    }
}
