package dev.wasl.core.reconciliation;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Database;
import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Caller;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts runs. A run is made together with a job that is due some hours later, so that one whose
 * process dies still comes to an end. {@link #submit} makes that job due now; {@link #runHere} does its work instead.
 */
public final class Reconciliations {
    private static final Duration ABANDONED_AFTER = Duration.ofHours(6);

    private final Database database;
    private final OrderReader orderReader;
    private final Reconciler reconciler;
    private final Environment environment;
    private final Runs runs;
    private final RunStore store;
    private final Writer writer;

    public Reconciliations(
            Database database, OrderReader orderReader, Reconciler reconciler, Writer writer, Environment environment) {
        this.writer = writer;
        this.database = database;
        this.orderReader = orderReader;
        this.reconciler = reconciler;
        this.environment = environment;
        this.runs = new Runs(database);
        this.store = new RunStore(database, environment);
    }

    public SavedLayouts layouts() {
        return new SavedLayouts(database, environment.clock());
    }

    public WaitingFiles waitingFiles() {
        return new WaitingFiles(database, environment);
    }

    public Runs runs() {
        return runs;
    }

    /**
     * Makes a run, against the statement or without one against the gateway. It calls no gateway. If the statement
     * throws, nothing is left of the run.
     */
    public Run prepare(
            Merchant merchant, String provider, DateRange range, @Nullable Statement statement, Caller caller) {
        GatewayAccount<?> account = merchant.requireAccount(provider);
        LocalDate today = LocalDate.ofInstant(environment.now(), merchant.zone());
        range.requireBegun(today);
        if (statement == null && (range.from() == null || range.to() == null)) {
            throw new InvalidField("date", "is required without a statement, unless both from and to are given");
        }
        Run.Source source = statement != null
                ? Run.Source.STATEMENT
                : sourceOf(account)
                        .orElseThrow(() -> new InvalidField(
                                "provider", "has no reports and no inquiries, so it needs a statement"));
        ReconciliationsRecord row = store.newRun(
                account,
                requireNonNullElse(range.from(), today),
                requireNonNullElse(range.to(), today),
                source,
                caller);
        Instant due = environment.now().plus(ABANDONED_AFTER);
        String queued = null;
        try {
            if (statement != null) {
                database.write(sql -> store.insert(sql, row, due));
                new StatementLoad(
                                new RunLease(database, row, account, merchant.zone(), progress -> {}),
                                range,
                                orderReader)
                        .load(statement);
            }
            queued = Batcher.await(writer.submit(new QueueRun(store, row, due, caller)))
                    .subject();
            return runs.get(merchant.id(), queued);
        } finally {
            if (statement != null && !row.getId().equals(queued)) {
                store.discard(row);
            }
        }
    }

    /** Leaves the run to whichever host claims it first. */
    public void submit(String merchant, Run run) {
        store.reschedule(merchant, run, environment.now());
    }

    /** Takes a submitted run back. It is false if a host has already claimed it. */
    public boolean withdraw(String merchant, Run run) {
        return store.reschedule(merchant, run, environment.now().plus(ABANDONED_AFTER));
    }

    /** Carries the run out on this thread, in one try. It shows the run as it stands after each step. */
    public Run runHere(String merchant, Run run, Consumer<Run> progress) {
        Outcome<?> outcome = reconciler.attempt(merchant, run.id(), progress);
        return outcome instanceof Outcome.Done
                ? withoutJob(merchant, run)
                : abandon(merchant, run, GatewayCalls.reasonOf(outcome));
    }

    /** Fails a run that no host has claimed. It opens no case, since whoever asked is there to be told. */
    public Run abandon(String merchant, Run run, String reason) {
        store.fail(merchant, run.id(), reason);
        return withoutJob(merchant, run);
    }

    static Optional<Run.Source> sourceOf(GatewayAccount<?> account) {
        return account.provider()
                .reports()
                .map(any -> Run.Source.REPORT)
                .or(() -> account.provider().inquiries().map(any -> Run.Source.INQUIRIES));
    }

    private Run withoutJob(String merchant, Run run) {
        store.dropJob(merchant, run);
        return runs.get(merchant, run.id());
    }
}
