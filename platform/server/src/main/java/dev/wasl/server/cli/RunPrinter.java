package dev.wasl.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.reconciliation.Difference;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import java.io.PrintWriter;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints a finished run. Its differences are streamed, since a wrong file has a million. */
record RunPrinter(PrintWriter out, Run run, Consumer<Consumer<Difference>> differences) {
    record Printed(
            Difference.Kind kind,
            String transactionId,
            @Nullable Long ours,
            @Nullable Long theirs) {}

    /** A count that is zero is left out. */
    void json() {
        out.print("{\"matched\":" + run.matched() + ",\"differences\":[");
        differences.accept(each -> {
            out.print(each.id().equals("1") ? "" : ",");
            out.print(new String(
                    Codec.show(new Printed(each.kind(), each.transactionId(), each.ours(), each.theirs())), UTF_8));
        });
        Map<String, Object> more = new LinkedHashMap<>(Json.object(
                "outside",
                run.outside(),
                "skipped",
                run.skipped(),
                "other_sites",
                run.otherSites(),
                "payouts",
                run.payouts(),
                "fees_booked",
                run.feesBooked(),
                "fees_changed",
                run.feesChanged()));
        more.values().removeIf(count -> count.equals(0L));
        if (!run.fees().isEmpty()) {
            more.put("fees", run.fees());
        }
        out.println(more.isEmpty() ? "]}" : "]," + new String(Codec.show(more), UTF_8).substring(1));
        out.flush();
    }

    void text() {
        differences.accept(each -> out.print(each.describe() + System.lineSeparator()));
        for (Run.Total total : run.totals()) {
            Currency currency = Currency.getInstance(total.currency());
            out.printf(
                    Locale.ROOT,
                    "Total of %ss in %s: %s in Wasl, %s at the gateway.%n",
                    EnumNames.of(total.type()),
                    total.currency(),
                    Money.forDisplay(total.ours(), currency),
                    Money.forDisplay(total.theirs(), currency));
        }
        for (Run.FeeTotal total : run.fees()) {
            Currency currency = Currency.getInstance(total.currency());
            out.printf(
                    Locale.ROOT,
                    "Fees added to the books in %s: %s, and %s of tax on them.%n",
                    currency,
                    Money.forDisplay(total.fees(), currency),
                    Money.forDisplay(total.tax(), currency));
        }
        count("Fees booked", run.feesBooked());
        count("Fees changed", run.feesChanged());
        count("Payouts", run.payouts());
        count("Rows of other days, left out", run.outside());
        count("Rows of types that move no money here, left out", run.skipped());
        count("Rows of other sites", run.otherSites());
        out.printf(
                Locale.ROOT,
                "%s %s: %d matched, %d repaired, %d different.%n",
                run.provider(),
                run.date().equals(run.to()) ? "on " + run.date() : "from " + run.date() + " to " + run.to(),
                run.matched(),
                run.repaired(),
                run.differences());
        out.flush();
    }

    private void count(String what, long count) {
        if (count > 0) {
            out.printf(Locale.ROOT, "%s: %d.%n", what, count);
        }
    }
}
