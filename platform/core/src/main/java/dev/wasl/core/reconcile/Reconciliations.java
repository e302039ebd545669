package dev.wasl.core.reconcile;

import static dev.wasl.core.schema.Tables.RECONCILIATIONS;

import dev.wasl.core.call.GatewayCalls;
import dev.wasl.core.database.Database;
import dev.wasl.core.history.Stories;
import dev.wasl.core.ledger.Day;
import dev.wasl.core.merchant.GatewayAccount;
import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.request.Caller;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.text.Names;
import dev.wasl.core.write.Context;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import java.time.Duration;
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

    /** A statement's rows. It gives each in turn, or throws. */
    public interface Statement {
        void forEach(Consumer<Reports.Line> line);
    }

    private final Database database;
    private final Stories stories;
    private final Reconciler reconciler;
    private final Context context;
    private final Runs runs;
    private final RunStore store;

    public Reconciliations(Database database, Stories stories, Reconciler reconciler, Context context) {
        this.database = database;
        this.stories = stories;
        this.reconciler = reconciler;
        this.context = context;
        this.runs = new Runs(database);
        this.store = new RunStore(database, context);
    }

    public Runs runs() {
        return runs;
    }

    /**
     * Makes a run, against the statement or without one against the gateway. It calls no gateway. If the statement
     * throws, nothing is left of the run.
     */
    public Run prepare(
            Merchant merchant, String provider, LocalDate date, @Nullable Statement statement, Caller caller) {
        GatewayAccount<?> account = account(merchant, provider);
        Day day = new Day(date, merchant.zone());
        if (date.getYear() < 2000 || day.plus(-1).start().isAfter(context.now())) {
            throw new InvalidField("date", "must be from the year 2000 up to tomorrow");
        }
        Run.Source source = statement != null
                ? Run.Source.STATEMENT
                : sourceOf(account)
                        .orElseThrow(() -> new InvalidField(
                                "provider", "has no reports and no inquiries, so it needs a statement"));
        ReconciliationsRecord row = store.newRun(account, date, source, caller);
        if (database.write(sql -> store.insert(sql, row, context.now().plus(ABANDONED_AFTER))) == 0) {
            return earlier(row);
        }
        if (statement != null) {
            load(new Turn(database, row, account, day, progress -> {}), statement);
        }
        return runs.get(merchant.id(), row.getId());
    }

    /** Leaves the run to whichever host claims it first. */
    public void submit(String merchant, Run run) {
        store.reschedule(merchant, run, context.now());
    }

    /** Takes a submitted run back. It is false if a host has already claimed it. */
    public boolean withdraw(String merchant, Run run) {
        return store.reschedule(merchant, run, context.now().plus(ABANDONED_AFTER));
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

    private static GatewayAccount<?> account(Merchant merchant, String provider) {
        GatewayAccount<?> account = merchant.accounts().get(provider);
        if (account == null) {
            throw new InvalidField(
                    "provider", "must be one of " + merchant.accounts().keySet());
        }
        return account;
    }

    private Run earlier(ReconciliationsRecord repeat) {
        ReconciliationsRecord first = database.read(sql -> sql.fetchOptional(
                        RECONCILIATIONS,
                        RECONCILIATIONS.MERCHANT.eq(repeat.getMerchant()),
                        RECONCILIATIONS.IDEMPOTENCY_KEY.eq(repeat.getIdempotencyKey())))
                .filter(row -> !row.getStatus().equals(Names.of(Run.Status.READING)))
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.OVERLOADED, "the first request with this key is still being read; try again"));
        if (!first.getFingerprint().equals(repeat.getFingerprint())) {
            throw new Refusal(Refusal.Code.IDEMPOTENCY_CONFLICT, "this Idempotency-Key was used for another request");
        }
        return Run.of(first);
    }

    private void load(Turn turn, Statement statement) {
        try {
            StatementLoad load = new StatementLoad(turn, stories);
            statement.forEach(load);
            load.flush();
            turn.commit(run -> run.set(RECONCILIATIONS.STATUS, Names.of(Run.Status.QUEUED)), sql -> {});
        } catch (RuntimeException e) {
            store.discard(turn.run());
            throw e;
        }
    }
}
