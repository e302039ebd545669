package dev.wasl.bench.scenario;

import static java.util.Objects.requireNonNull;

import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.load.Round;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Sides that take turns, so that whatever else the machine does falls on all of them. */
final class Contest {
    private static final int ROUNDS = 3;

    private final Lab lab;
    private final Map<String, IntFunction<Round>> sides = new LinkedHashMap<>();
    private final Map<String, List<Round>> rounds = new HashMap<>();

    Contest(Lab lab) {
        this.lab = lab;
    }

    /** A side plays one round of the size that it is given. */
    Contest side(String name, IntFunction<Round> side) {
        sides.put(name, side);
        return this;
    }

    /** Warms each side, then reports its rounds together. The sizes are for full scale. */
    Contest run(int warmUp, int size) {
        sides.forEach((name, side) -> lab.report().progress(name + ", warming: " + side.apply(lab.scaled(warmUp))));
        for (int turn = 0; turn < ROUNDS; turn++) {
            sides.forEach((name, side) -> {
                Round round = side.apply(lab.scaled(size)).requireNoFailure();
                rounds.computeIfAbsent(name, any -> new ArrayList<>()).add(round);
                lab.report().progress(name + ": " + round);
            });
        }
        sides.keySet().forEach(name -> lab.report().figure(name, of(name)));
        return this;
    }

    Round of(String name) {
        return Round.sum(requireNonNull(rounds.get(name)));
    }

    void rateAtLeast(String name, double ratio, String baseline) {
        lab.report()
                .atLeast(
                        "Rate: " + name + " / " + baseline,
                        of(name).rate() / of(baseline).rate(),
                        ratio,
                        "×");
    }

    void latencyAtMost(int percentile, String name, double ratio, String baseline) {
        double found = of(name).millisAt(percentile) / of(baseline).millisAt(percentile);
        lab.report().atMost("p" + percentile + ": " + name + " / " + baseline, found, ratio, "×");
    }
}
