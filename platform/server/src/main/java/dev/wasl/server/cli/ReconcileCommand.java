package dev.wasl.server.cli;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.reconciliation.DateRange;
import dev.wasl.core.reconciliation.Reconciliations;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.reconciliation.Runs;
import dev.wasl.core.reconciliation.Statement;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Fields;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.host.Installation;
import dev.wasl.server.statement.StatementFile;
import dev.wasl.server.statement.StatementFormats;
import dev.wasl.spi.InvalidField;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "reconcile",
        description =
                "Compare the books with a gateway or its statement. Exit 0 equal, 1 differences, 2 could not compare.",
        exitCodeOnExecutionException = ReconcileCommand.COULD_NOT_COMPARE)
final class ReconcileCommand extends ConfiguredCommand implements Callable<Integer> {
    static final int COULD_NOT_COMPARE = 2;
    private static final Caller CALLER = new Caller("cli", null);
    private static final Duration POLL = Duration.ofMillis(100);

    /** A running server claims a job within a quarter of a second. */
    private static final int POLLS_FOR_A_SERVER = 30;

    @Option(names = "--merchant", required = true, paramLabel = "M", description = "The merchant's id.")
    private String merchantId = "";

    @Option(names = "--provider", required = true, paramLabel = "P", description = "The gateway, such as paymob.")
    private String provider = "";

    @Option(
            names = "--date",
            paramLabel = "YYYY-MM-DD",
            description = "One day, in the merchant's time zone. Without any date, every day in the file.")
    private @Nullable String date;

    @Option(names = "--from", paramLabel = "YYYY-MM-DD", description = "The first day.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "YYYY-MM-DD", description = "The last day.")
    private @Nullable String to;

    @Option(
            names = "--file",
            paramLabel = "F",
            description = "A statement in CSV or XLSX. Without it, the gateway is asked.")
    private @Nullable Path file;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Override
    public Integer call() throws InterruptedException {
        try {
            DateRange range = DateRange.of(
                    Fields.optionalDate("date", date),
                    Fields.optionalDate("from", from),
                    Fields.optionalDate("to", to));
            if (file != null && !(Files.isRegularFile(file) && Files.isReadable(file))) {
                throw new InvalidField("file", "is not a file that can be read: " + file);
            }
            try (Installation installation = Installation.of(config(), Clock.systemUTC())) {
                return print(installation.core().reconciliations().runs(), reconcile(installation, range));
            }
        } catch (InvalidField e) {
            return couldNotCompare("--" + e.getMessage());
        }
    }

    private Run reconcile(Installation installation, DateRange range) throws InterruptedException {
        Deployment deployment = installation.deployment();
        Merchant merchant = deployment
                .merchants()
                .merchant(merchantId)
                .orElseThrow(() ->
                        new InvalidField("merchant", "must be the id of a merchant, and there is no " + merchantId));
        Reconciliations reconciliations = installation.core().reconciliations();
        try (ProgressBar bar = new ProgressBar(
                Boolean.getBoolean("wasl.terminal")
                        ? spec.commandLine().getErr()
                        : new PrintWriter(Writer.nullWriter()))) {
            Run run = reconciliations.prepare(
                    merchant,
                    provider,
                    range,
                    statement(
                            new StatementFormats(deployment::statementFormat, reconciliations.layouts()),
                            merchant,
                            bar),
                    CALLER);
            if (installation
                    .simulations()
                    .of(requireNonNull(merchant.accounts().get(provider)).id())
                    .isPresent()) {
                Optional<Run> served = leaveToTheServer(reconciliations, run, bar);
                if (served.isPresent()) {
                    return served.get();
                }
                if (file == null) {
                    return reconciliations.abandon(
                            merchantId, run, "a simulated gateway lives in the server, and none is running");
                }
            }
            return reconciliations.runHere(merchantId, run, now -> show(now, bar));
        }
    }

    private @Nullable Statement statement(StatementFormats formats, Merchant merchant, ProgressBar bar) {
        if (file == null) {
            return null;
        }
        StatementFile statement = new StatementFile(file, formats.of(merchant, provider), merchant.zone());
        AtomicLong rows = new AtomicLong();
        return action -> statement.read(action.andThen(line -> {
            if (rows.incrementAndGet() % 5000 == 0) {
                bar.show("Reading", rows.get(), 0);
            }
        }));
    }

    /** This process's simulator knows nothing of the server's sales. Empty if no server takes the run. */
    private Optional<Run> leaveToTheServer(Reconciliations reconciliations, Run run, ProgressBar bar)
            throws InterruptedException {
        reconciliations.submit(merchantId, run);
        for (int polls = 1; polls != POLLS_FOR_A_SERVER || !reconciliations.withdraw(merchantId, run); polls++) {
            Run now = reconciliations.runs().get(merchantId, run.id());
            if (now.hasEnded() || now.problem() != null) {
                return Optional.of(now);
            }
            show(now, bar);
            Thread.sleep(POLL.toMillis());
        }
        return Optional.empty();
    }

    private static void show(Run run, ProgressBar bar) {
        if (run.compared() == 0 && run.source() != Run.Source.STATEMENT) {
            bar.show("Asking", run.lines(), 0);
        } else {
            bar.show("Comparing", run.compared(), run.lines());
        }
    }

    private int print(Runs runs, Run run) {
        if (run.problem() != null) {
            return couldNotCompare("could not compare: " + run.problem());
        }
        RunPrinter printer = new RunPrinter(out(), run, action -> runs.forEachDifference(merchantId, run, action));
        if (json) {
            printer.json();
        } else {
            printer.text();
        }
        return run.differences() == 0 ? 0 : 1;
    }

    private int couldNotCompare(String why) {
        spec.commandLine().getErr().println("wasl: " + why);
        return COULD_NOT_COMPARE;
    }
}
