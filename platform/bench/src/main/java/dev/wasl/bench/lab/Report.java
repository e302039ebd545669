package dev.wasl.bench.lab;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** The figures of one run, the targets that they met or missed, and the checks of what the requests did. */
public final class Report {
    private final StringBuilder rows = new StringBuilder();
    private final List<String> failures = new ArrayList<>();
    private final long began = System.nanoTime();
    private String heading = "";
    private String scenario = "";

    void heading(String text) {
        heading = text;
    }

    void begin(String name) {
        scenario = name;
    }

    /** To standard error, while the run goes on. */
    public void progress(String text) {
        System.err.printf(Locale.ROOT, "%6.1f s  %s: %s%n", (System.nanoTime() - began) / 1e9, scenario, text);
    }

    public void figure(String measure, Object figure) {
        row(measure, figure, "", "");
    }

    public void figure(String measure, double figure, String unit) {
        figure(measure, amount(figure, unit));
    }

    public void atLeast(String measure, double figure, double target, String unit) {
        target(measure, amount(figure, unit), "at least " + amount(target, unit), figure >= target);
    }

    public void atMost(String measure, double figure, double target, String unit) {
        target(measure, amount(figure, unit), "at most " + amount(target, unit), figure <= target);
    }

    private void target(String measure, String figure, String target, boolean met) {
        row(measure, figure, target, met ? "met" : "**missed**");
    }

    /** A count that must be right however slow the machine is. */
    public void check(String measure, long found, long expected) {
        row(
                measure,
                amount((double) found, ""),
                amount((double) expected, ""),
                found == expected ? "holds" : "**FAILED**");
        if (found != expected) {
            failures.add(scenario + ": " + measure + " is " + found + ", not " + expected);
        }
    }

    /** A list of faults that must be empty. */
    public void checkNone(String measure, Collection<?> faults) {
        check(measure, faults.size(), 0);
        faults.stream().limit(10).forEach(fault -> {
            progress("  " + fault);
            failures.add(fault.toString());
        });
    }

    void abort(Exception cause) {
        row("The run itself", String.valueOf(cause.getMessage()).replaceAll("[\\s|]+", " "), "", "**FAILED**");
        failures.add(scenario + ": " + cause);
    }

    public List<String> failures() {
        return List.copyOf(failures);
    }

    public String markdown() {
        return "\n" + heading + "\n\n| Scenario | Measure | Figure | Target | Verdict |\n|---|---|---|---|---|\n"
                + rows;
    }

    private void row(String measure, Object figure, String target, String verdict) {
        rows.append("| " + String.join(" | ", scenario, measure, figure.toString(), target, verdict) + " |\n");
        progress(measure + ": " + figure + " " + verdict);
    }

    public static String amount(double figure, String unit) {
        String digits = figure == Math.rint(figure) || figure >= 100
                ? String.format(Locale.ROOT, "%,.0f", figure)
                : String.format(Locale.ROOT, "%.2f", figure);
        return (digits + " " + unit).strip();
    }
}
