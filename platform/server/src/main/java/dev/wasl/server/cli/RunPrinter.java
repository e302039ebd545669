package dev.wasl.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.reconciliation.Difference;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.Money;
import java.io.PrintWriter;
import java.util.Currency;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints a finished run. Its differences are streamed, since a wrong file has a million. */
record RunPrinter(PrintWriter out, Run run, Consumer<Consumer<Difference>> differences) {
    record Printed(
            Difference.Kind kind,
            String transactionId,
            @Nullable Long ours,
            @Nullable Long theirs) {}

    void json() {
        out.print("{\"matched\":" + run.matched() + ",\"differences\":[");
        differences.accept(each -> {
            out.print(each.id().equals("1") ? "" : ",");
            out.print(new String(
                    Codec.show(new Printed(each.kind(), each.transactionId(), each.ours(), each.theirs())), UTF_8));
        });
        out.println("]}");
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
        if (run.outside() > 0) {
            out.printf(
                    Locale.ROOT, "Rows left out for lying more than a day from %s: %d.%n", run.date(), run.outside());
        }
        out.printf(
                Locale.ROOT,
                "%s on %s: %d matched, %d repaired, %d different.%n",
                run.provider(),
                run.date(),
                run.matched(),
                run.repaired(),
                run.differences());
        out.flush();
    }
}
