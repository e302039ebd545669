package dev.wasl.core;

import dev.wasl.core.cases.Alerts;
import dev.wasl.core.cases.Cases;
import dev.wasl.core.cases.StuckJobs;
import dev.wasl.core.database.Database;
import dev.wasl.core.deliveries.Deliveries;
import dev.wasl.core.deliveries.EventFeed;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.gateways.CheckoutJobs;
import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.gateways.Inquirer;
import dev.wasl.core.gateways.InquiryJobs;
import dev.wasl.core.gateways.OperationJobs;
import dev.wasl.core.gateways.RateLimiter;
import dev.wasl.core.gateways.SurplusJobs;
import dev.wasl.core.jobs.ClockSteps;
import dev.wasl.core.jobs.JobHandlers;
import dev.wasl.core.jobs.Outbox;
import dev.wasl.core.ledger.DailyReports;
import dev.wasl.core.ledger.Wallets;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.notices.AccountResolver;
import dev.wasl.core.notices.LastNotices;
import dev.wasl.core.notices.NoticeReceiver;
import dev.wasl.core.notices.ParkedNoticeJobs;
import dev.wasl.core.notices.PaymentNotices;
import dev.wasl.core.notices.Rereader;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.payments.PaymentQueries;
import dev.wasl.core.payments.PaymentSearch;
import dev.wasl.core.payments.Payments;
import dev.wasl.core.payments.RestoreRecovery;
import dev.wasl.core.privacy.Erasures;
import dev.wasl.core.reconciliation.DailyRuns;
import dev.wasl.core.reconciliation.Reconciler;
import dev.wasl.core.reconciliation.Reconciliations;
import dev.wasl.core.store.Backlogs;
import dev.wasl.core.store.Commit;
import dev.wasl.core.store.EventLog;
import dev.wasl.core.store.FeedSequencer;
import dev.wasl.core.store.Lane;
import dev.wasl.core.store.Meters;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.Restores;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.TaskFormat;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Sleep;
import dev.wasl.spi.call.Http;
import java.util.function.Consumer;

/** The core, wired. It can read and write at once; jobs run only after {@link #start}. */
public final class Core implements AutoCloseable {
    private final Database database;
    private final Environment environment;
    private final Writer writer;
    private final OrderReader orderReader;
    private final Restores restores;
    private final Outbox outbox;
    private final Housekeeping housekeeping;
    private final AccountResolver accountResolver;
    private final Backlogs backlogs;
    private final NoticeReceiver noticeReceiver;
    private final Rereader rereader;
    private final PaymentQueries paymentQueries;
    private final Payments payments;
    private final Wallets wallets;
    private final Cases cases;
    private final EventFeed feed;
    private final Deliveries deliveries;

    private final LastNotices lastNotices;
    private final Meters meters = new Meters();
    private final Reconciliations reconciliations;
    private final DailyRuns dailyRuns;

    /** The schema must be migrated. The client is for endpoints and alerts; each gateway account brings its own. */
    public Core(Database database, Environment environment, Http http) {
        this.database = database;
        this.environment = environment;

        FeedSequencer sequencer = new FeedSequencer(database);
        writer = new Writer(database, environment);
        JobHandlers handlers = new JobHandlers(TaskFormat::read, new StuckJobs(writer)::report);
        orderReader = new OrderReader(database);
        dailyRuns = new DailyRuns(database, writer, environment);
        ClockSteps clockSteps = new ClockSteps(database, environment.clock(), dailyRuns::forgetFutureDays);
        outbox = new Outbox(database, Lane.policy(environment.merchants()), environment.clock(), handlers, clockSteps);

        lastNotices = new LastNotices(database);
        restores = new Restores(database, environment.clock());
        housekeeping = new Housekeeping(database, sequencer, outbox, lastNotices, recovery());
        accountResolver = new AccountResolver(database, environment.merchants());
        backlogs = new Backlogs(database, environment.clock());
        noticeReceiver = new NoticeReceiver(accountResolver, lastNotices, writer, environment.ids());
        rereader = new Rereader(database, writer, environment);
        paymentQueries = new PaymentQueries(database, orderReader, environment.urls());
        payments = new Payments(writer, orderReader, outbox, backlogs, environment, paymentQueries);
        wallets = new Wallets(database);
        cases = new Cases(database, orderReader, writer, environment);
        feed = new EventFeed(database, orderReader, sequencer, environment.urls());
        deliveries = new Deliveries(database, orderReader, writer, outbox, environment, http, meters);

        GatewayCalls calls = new GatewayCalls(
                new RateLimiter(database, Sleep::of),
                environment.merchants(),
                environment.clock(),
                meters,
                writer::tryOpenCase);
        Inquirer inquirer = new Inquirer(calls, writer, environment);
        Reconciler reconciler = new Reconciler(database, orderReader, calls, inquirer, writer, environment);
        reconciliations = new Reconciliations(database, orderReader, reconciler, writer, environment);
        writer.onCommit(commit -> outbox.wake(commit.jobs()));
        writer.onCommit(accountResolver::remember);
        writer.onCommit(EventLog::log);
        writer.onCommit(Alerts::log);
        writer.onCommit(meters::committed);
        addHandlers(handlers, calls, inquirer, reconciler, http);
    }

    private void addHandlers(
            JobHandlers handlers, GatewayCalls calls, Inquirer inquirer, Reconciler reconciler, Http http) {
        InquiryJobs inquiries = new InquiryJobs(orderReader, inquirer, writer, environment);
        CheckoutJobs checkouts = new CheckoutJobs(orderReader, calls, inquirer, writer, environment);

        ParkedNoticeJobs storedNotices = new ParkedNoticeJobs(database, writer, outbox, environment);
        handlers.add(Task.Inquire.class, inquiries::inquire);
        handlers.add(Task.Sweep.class, inquiries::sweep);
        handlers.add(Task.ReportOrphans.class, inquiries::reportOrphans);
        handlers.add(Task.OpenCheckout.class, checkouts::open);
        handlers.add(Task.CancelCheckout.class, checkouts::cancel);
        handlers.add(
                Task.SettleOperation.class,
                new OperationJobs(orderReader, restores, calls, inquirer, writer, environment)::settle);
        handlers.add(Task.CheckSurplus.class, new SurplusJobs(orderReader, restores, inquirer, writer)::check);
        handlers.add(Task.ReportParked.class, storedNotices::reportParked);
        handlers.add(Task.EraseBodies.class, erasures()::eraseLaterBodies);
        handlers.add(Task.Reread.class, rereader::run);
        handlers.addStaged(Task.Deliver.class, deliveries::deliver);
        handlers.add(Task.Redeliver.class, deliveries::redeliver);
        handlers.add(Task.Reconcile.class, reconciler::carryOut);
        handlers.add(Task.CloseDay.class, dailyRuns::closeDay);
        handlers.add(Task.Alert.class, new Alerts(database, environment, http)::alert);
        handlers.requireAll(Task.class);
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
    public void raise(String merchant, NewCase newCase) {
        writer.openCase(merchant, newCase);
    }

    public Database database() {
        return database;
    }

    public Environment environment() {
        return environment;
    }

    public NoticeReceiver noticeReceiver() {
        return noticeReceiver;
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

    public OrderReader orderReader() {
        return orderReader;
    }

    public Wallets wallets() {
        return wallets;
    }

    public Cases cases() {
        return cases;
    }

    public EventFeed feed() {
        return feed;
    }

    public Deliveries deliveries() {
        return deliveries;
    }

    public DailyReports dailyReports() {
        return new DailyReports(database);
    }

    public PaymentSearch paymentSearch() {
        return new PaymentSearch(database, paymentQueries);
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

    public PaymentNotices paymentNotices() {
        return new PaymentNotices(database, orderReader);
    }

    public Erasures erasures() {
        return new Erasures(database, orderReader, writer, environment);
    }

    public RestoreRecovery recovery() {
        return new RestoreRecovery(database, restores, orderReader, writer);
    }

    public Activity activity() {
        return new Activity(database, writer, environment);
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
        accountResolver.close();
        orderReader.close();
    }
}
