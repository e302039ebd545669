package dev.wasl.core;

import dev.wasl.core.call.CheckoutJobs;
import dev.wasl.core.call.GatewayCalls;
import dev.wasl.core.call.Inquirer;
import dev.wasl.core.call.InquiryJobs;
import dev.wasl.core.call.Pacing;
import dev.wasl.core.call.RefundJobs;
import dev.wasl.core.call.RestoreGuard;
import dev.wasl.core.call.SurplusJobs;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.database.Database;
import dev.wasl.core.event.Deliveries;
import dev.wasl.core.event.Feed;
import dev.wasl.core.history.Sequencer;
import dev.wasl.core.history.Stories;
import dev.wasl.core.inbox.Alerts;
import dev.wasl.core.inbox.Cases;
import dev.wasl.core.ledger.Wallets;
import dev.wasl.core.notice.Addressees;
import dev.wasl.core.notice.Intake;
import dev.wasl.core.notice.LastNotices;
import dev.wasl.core.notice.Rereader;
import dev.wasl.core.notice.StoredNoticeJobs;
import dev.wasl.core.outbox.Backlogs;
import dev.wasl.core.outbox.ClockSteps;
import dev.wasl.core.outbox.Handlers;
import dev.wasl.core.outbox.Outbox;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.payment.PaymentQueries;
import dev.wasl.core.payment.Payments;
import dev.wasl.core.privacy.Erasures;
import dev.wasl.core.reconcile.DailyRuns;
import dev.wasl.core.reconcile.Reconciler;
import dev.wasl.core.reconcile.Reconciliations;
import dev.wasl.core.restore.Recovery;
import dev.wasl.core.restore.Restores;
import dev.wasl.core.tally.Tallies;
import dev.wasl.core.telemetry.EventLog;
import dev.wasl.core.telemetry.Meters;
import dev.wasl.core.thread.Batcher;
import dev.wasl.core.thread.Pause;
import dev.wasl.core.write.Commit;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.call.Http;
import java.util.function.Consumer;

/** The core, wired. It can read and write at once; jobs run only after {@link #start}. */
public final class Core implements AutoCloseable {
    private final Database database;
    private final Context context;
    private final Writer writer;
    private final Stories stories;
    private final Restores restores;
    private final Outbox outbox;
    private final Housekeeping housekeeping;
    private final Addressees addressees;
    private final Backlogs backlogs;
    private final Intake intake;
    private final Rereader rereader;
    private final PaymentQueries paymentQueries;
    private final Payments payments;
    private final Wallets wallets;
    private final Cases cases;
    private final Feed feed;
    private final Deliveries deliveries;
    private final Tallies tallies;
    private final LastNotices lastNotices;
    private final Meters meters = new Meters();
    private final Reconciliations reconciliations;
    private final DailyRuns dailyRuns;

    /** The schema must be migrated. The client is for endpoints and alerts; each gateway account brings its own. */
    public Core(Database database, Context context, Http http) {
        this.database = database;
        this.context = context;

        Sequencer sequencer = new Sequencer(database);
        writer = new Writer(database, context);
        Handlers handlers = new Handlers(writer::report);
        stories = new Stories(database);
        dailyRuns = new DailyRuns(database, context);
        ClockSteps clockSteps = new ClockSteps(database, context.clock(), dailyRuns::forgetFutureDays);
        outbox = new Outbox(database, context.merchants(), context.clock(), handlers, writer::isRushed, clockSteps);
        tallies = new Tallies(database, sequencer, context.merchants());
        lastNotices = new LastNotices(database);
        restores = new Restores(database, context.clock());
        housekeeping = new Housekeeping(database, sequencer, outbox, tallies, lastNotices, recovery());
        addressees = new Addressees(database, context.merchants());
        backlogs = new Backlogs(database, context.clock());
        intake = new Intake(addressees, lastNotices, writer, context.ids());
        rereader = new Rereader(database, writer, context);
        paymentQueries = new PaymentQueries(database, stories, context.urls());
        payments = new Payments(writer, stories, outbox, backlogs, context, paymentQueries);
        wallets = new Wallets(database);
        cases = new Cases(database, stories, writer, context);
        feed = new Feed(database, stories, sequencer, context.urls());
        deliveries = new Deliveries(database, stories, writer, outbox, context, http, meters);

        GatewayCalls calls = new GatewayCalls(
                new Pacing(database, Pause::of), context.merchants(), context.clock(), meters, writer::report);
        Inquirer inquirer = new Inquirer(calls, writer, context);
        Reconciler reconciler = new Reconciler(database, stories, calls, inquirer, writer, context);
        reconciliations = new Reconciliations(database, stories, reconciler, context);
        writer.onCommit(commit -> outbox.wake(commit.jobs()));
        writer.onCommit(addressees::remember);
        writer.onCommit(EventLog::log);
        writer.onCommit(Alerts::log);
        writer.onCommit(meters::committed);
        addHandlers(handlers, calls, inquirer, reconciler, http);
    }

    private void addHandlers(
            Handlers handlers, GatewayCalls calls, Inquirer inquirer, Reconciler reconciler, Http http) {
        InquiryJobs inquiries = new InquiryJobs(stories, inquirer, writer, context);
        CheckoutJobs checkouts = new CheckoutJobs(stories, calls, inquirer, writer, context);
        RestoreGuard refunds = new RestoreGuard(
                restores,
                stories,
                inquirer,
                writer,
                new RefundJobs(restores, stories, calls, inquirer, writer, context),
                new SurplusJobs(stories, inquirer, writer));
        StoredNoticeJobs storedNotices = new StoredNoticeJobs(database, writer, outbox, context);
        handlers.add(Task.Inquire.class, inquiries::inquire);
        handlers.add(Task.Sweep.class, inquiries::sweep);
        handlers.add(Task.ReportOrphans.class, inquiries::reportOrphans);
        handlers.add(Task.OpenCheckout.class, checkouts::open);
        handlers.add(Task.CancelCheckout.class, checkouts::cancel);
        handlers.add(Task.SettleRefund.class, refunds::settle);
        handlers.add(Task.CheckSurplus.class, refunds::checkSurplus);
        handlers.add(Task.ReportParked.class, storedNotices::reportParked);
        handlers.add(Task.EraseBodies.class, erasures()::eraseLaterBodies);
        handlers.add(Task.Reread.class, rereader::run);
        handlers.addStaged(Task.Deliver.class, deliveries::deliver);
        handlers.add(Task.Redeliver.class, deliveries::redeliver);
        handlers.add(Task.Reconcile.class, reconciler::carryOut);
        handlers.add(Task.CloseDay.class, dailyRuns::closeDay);
        handlers.add(Task.Alert.class, new Alerts(database, context, http)::alert);
    }

    public void start() {
        recovery().runIfDue();
        outbox.start();
        housekeeping.start();
    }

    /** The listener runs on the writer's thread after each of this host's commits, and must not block or throw. */
    public void onCommit(Consumer<Commit> listener) {
        writer.onCommit(listener);
    }

    /** Opens a case for trouble that the host has found, and waits for it to commit. */
    public void raise(String merchant, Incident incident) {
        Batcher.await(writer.raise(merchant, incident));
    }

    public Database database() {
        return database;
    }

    public Context context() {
        return context;
    }

    public Intake intake() {
        return intake;
    }

    public Rereader rereader() {
        return rereader;
    }

    public Payments payments() {
        return payments;
    }

    public PaymentQueries paymentQueries() {
        return paymentQueries;
    }

    public Stories stories() {
        return stories;
    }

    public Wallets wallets() {
        return wallets;
    }

    public Cases cases() {
        return cases;
    }

    public Feed feed() {
        return feed;
    }

    public Deliveries deliveries() {
        return deliveries;
    }

    public Tallies tallies() {
        return tallies;
    }

    public LastNotices lastNotices() {
        return lastNotices;
    }

    public Reconciliations reconciliations() {
        return reconciliations;
    }

    public DailyRuns dailyRuns() {
        return dailyRuns;
    }

    public Outbox outbox() {
        return outbox;
    }

    public Meters meters() {
        return meters;
    }

    public Erasures erasures() {
        return new Erasures(database, stories, writer, context);
    }

    public Recovery recovery() {
        return new Recovery(database, restores, stories, writer);
    }

    public Backlogs backlogs() {
        return backlogs;
    }

    /** Running jobs may still commit their results, so the writer stops after them. */
    @Override
    public void close() {
        housekeeping.close();
        outbox.close();
        writer.close();
        addressees.close();
        stories.close();
    }
}
