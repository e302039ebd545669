package dev.wasl.bench.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.seed.Seed;
import dev.wasl.spi.Json;
import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** {@code wasl reconcile} on a shuffled statement of one day, with a fee on every row and three planted differences. */
final class Statements {
    private static final int PLANTED_ROWS = 2;

    private Statements() {}

    static void run(Lab lab) throws IOException {
        double small = reconcile(lab, lab.scaled(100_000));
        double large = reconcile(lab, lab.scaled(1_000_000));
        lab.report().atMost("The larger statement", large, 60, "s");
        lab.report().atMost("Time for ten times the rows", large / small, 12, "times");
    }

    /** Returns the seconds of the first run, from starting the command to its exit. */
    private static double reconcile(Lab lab, int rows) throws IOException {
        Merchant shop = new Merchant("shop").with("reconcile", "manual").at(lab.gateway("stripe"));
        Wasl wasl = lab.host(List.of(shop));
        Seed seed = Seed.paid(wasl, shop, rows, 1);
        wasl.close();
        String day = LocalDate.ofInstant(seed.from(), ZoneOffset.UTC).toString();
        Path file = lab.file("statement.csv");
        long fees = write(file, seed);
        wasl.store().settle();

        List<Double> seconds = new ArrayList<>();
        for (String round : List.of("first run", "rerun")) {
            String name = String.format(Locale.ROOT, "%,d rows, %s", rows, round);
            Wasl.Ended ended = wasl.command(
                    "reconcile",
                    "--config",
                    wasl.config().toString(),
                    "--merchant",
                    shop.id(),
                    "--provider",
                    "stripe",
                    "--date",
                    day,
                    "--file",
                    file.toString(),
                    "--json");
            if (ended.exitCode() != 1) {
                throw new IllegalStateException("exit code " + ended.exitCode() + ": " + ended.output());
            }
            Json result = Json.parse(ended.output()
                    .substring(ended.output().indexOf("{\"matched\""))
                    .getBytes(UTF_8));
            seconds.add(ended.seconds());
            lab.report().figure(name, ended.seconds(), "s");
            lab.report().check(name + ": matched", result.get("matched").integer(), rows - PLANTED_ROWS);
            lab.report()
                    .check(
                            name + ": differences",
                            result.get("differences").list().size(),
                            3);
            lab.report()
                    .check(
                            name + ": fees booked",
                            wasl.store().number("select sum(amount) from entries where kind = 'fee'"),
                            fees);
        }
        Files.delete(file);
        wasl.verify();
        return seconds.get(0);
    }

    /** Payment 0 has another's id, and payment 1 another amount. Returns the fees of the rest. */
    private static long write(Path file, Seed seed) throws IOException {
        List<Integer> numbers =
                new ArrayList<>(IntStream.range(0, seed.count()).boxed().toList());
        Collections.shuffle(numbers, new Random(1));
        long fees = 0;
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write("transaction_id,type,amount,currency,date,fee\n");
            for (int number : numbers) {
                long fee = seed.amount(number) / 40;
                fees += number < PLANTED_ROWS ? 0 : fee;
                out.write(String.join(
                        ",",
                        number == 0 ? "pi_unknown" : seed.transactionId(number),
                        "charge",
                        BigDecimal.valueOf(seed.amount(number) + (number == 1 ? 1 : 0), 2)
                                .toString(),
                        "EGP",
                        seed.time(number).toString(),
                        BigDecimal.valueOf(fee, 2) + "\n"));
            }
        }
        return fees;
    }
}
