package dev.wasl.core;

import dev.wasl.core.cards.PaymentMethods;
import dev.wasl.core.cases.Alerts;
import dev.wasl.core.cases.Cases;
import dev.wasl.core.cases.StuckJobs;
import dev.wasl.core.connections.Counters;
import dev.wasl.core.connections.GatewayConnections;
import dev.wasl.core.database.Database;
import dev.wasl.core.deliveries.Deliveries;
import dev.wasl.core.deliveries.DeliveryLog;
import dev.wasl.core.deliveries.EventFeed;
import dev.wasl.core.deliveries.Replays;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.gateways.AccountHealth;
import dev.wasl.core.gateways.CardJobs;
import dev.wasl.core.gateways.CheckoutJobs;
import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.gateways.HoldJobs;
import dev.wasl.core.gateways.Inquirer;
import dev.wasl.core.gateways.InquiryJobs;
import dev.wasl.core.gateways.OperationJobs;
import dev.wasl.core.gateways.RateLimiter;
import dev.wasl.core.gateways.SurplusJobs;
import dev.wasl.core.jobs.ClockSteps;
import dev.wasl.core.jobs.JobHandlers;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.jobs.Outbox;
import dev.wasl.core.jobs.Workers;
import dev.wasl.core.ledger.ActiveMerchants;
import dev.wasl.core.ledger.DailyReports;
import dev.wasl.core.ledger.Entries;
import dev.wasl.core.ledger.JournalEntries;
import dev.wasl.core.ledger.Summaries;
import dev.wasl.core.ledger.TrialBalances;
import dev.wasl.core.ledger.WalletChanges;
import dev.wasl.core.ledger.Wallets;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.HttpClients;
import dev.wasl.core.notices.AccountResolver;
import dev.wasl.core.notices.LastNotices;
import dev.wasl.core.notices.NoticeReceiver;
import dev.wasl.core.notices.ParkedNoticeJobs;
import dev.wasl.core.notices.PaymentNotices;
import dev.wasl.core.notices.Rereader;
import dev.wasl.core.onboarding.StoredMerchantFormat;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.operators.Invitations;
import dev.wasl.core.operators.Members;
import dev.wasl.core.operators.SecondFactors;
import dev.wasl.core.payments.CardPayments;
import dev.wasl.core.payments.Orders;
import dev.wasl.core.payments.OutsidePayments;
import dev.wasl.core.payments.PayerRedirects;
import dev.wasl.core.payments.PaymentProceeds;
import dev.wasl.core.payments.PaymentQueries;
import dev.wasl.core.payments.PaymentSearch;
import dev.wasl.core.payments.Payments;
import dev.wasl.core.payments.RestoreRecovery;
import dev.wasl.core.payouts.PayoutQueries;
import dev.wasl.core.payouts.Payouts;
import dev.wasl.core.privacy.Erasures;
import dev.wasl.core.reconciliation.DailyRuns;
import dev.wasl.core.reconciliation.HeldFees;
import dev.wasl.core.reconciliation.Reconciler;
import dev.wasl.core.reconciliation.Reconciliations;
import dev.wasl.core.reconciliation.WaitingFiles;
import dev.wasl.core.secrets.EncryptedColumn;
import dev.wasl.core.store.Backlogs;
import dev.wasl.core.store.Commit;
import dev.wasl.core.store.DailySums;
import dev.wasl.core.store.EventLog;
import dev.wasl.core.store.FeedSequencer;
import dev.wasl.core.store.Lane;
import dev.wasl.core.store.LedgerSums;
import dev.wasl.core.store.Meters;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.PayerReturns;
import dev.wasl.core.store.PaymentCounts;
import dev.wasl.core.store.RestoreCases;
import dev.wasl.core.store.Restores;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.TaskFormat;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Sleep;
import java.util.List;
import java.util.function.Consumer;

/**
 * The core's services, wired. They can read and write at once; jobs run only after {@link #start}. Only the code that
 * starts a process sees this record: a page or a route is given the services that it needs.
 */
public record Core(
        Database database,
        Environment environment,
        Writer writer,
        OrderReader orderReader,
        Outbox outbox,
        RateLimiter rateLimiter,
        GatewayConnections gatewayConnections,
        Housekeeping housekeeping,
        Backlogs backlogs,
        AccountHealth health,
        Meters meters,
        RestoreRecovery recovery,
        Orders orders,
        Payments payments,
        PaymentMethods paymentMethods,
        PaymentQueries paymentQueries,
        PaymentSearch paymentSearch,
        PayerRedirects payerRedirects,
        AccountResolver accountResolver,
        NoticeReceiver noticeReceiver,
        LastNotices lastNotices,
        PaymentNotices paymentNotices,
        Rereader rereader,
        Entries entries,
        Wallets wallets,
        WalletChanges walletChanges,
        OutsidePayments outsidePayments,
        DailyReports dailyReports,
        Summaries summaries,
        ActiveMerchants activeMerchants,
        TrialBalances trialBalances,
        JournalEntries journalEntries,
        PaymentProceeds proceeds,
        Cases cases,
        EventFeed feed,
        Deliveries deliveries,
        Replays replays,
        DeliveryLog deliveryLog,
        Reconciliations reconciliations,
        DailyRuns dailyRuns,
        Payouts payouts,
        Erasures erasures,
        Activity activity)
        implements AutoCloseable {
    /** Every column that holds a secret, for the rotation of the key. */
    public static final List<EncryptedColumn<?>> ENCRYPTED_COLUMNS =
            List.of(StoredMerchantFormat.SECRETS, SecondFactors.SECRET, PaymentMethods.TOKEN);

    /** The schema must be migrated. The clients are for endpoints and alerts; each gateway account brings its own. */
    public static Core open(Database database, Environment environment, HttpClients http) {
        Meters meters = new Meters();

        FeedSequencer sequencer = new FeedSequencer(database);
        JobHandlers handlers = new JobHandlers(TaskFormat::read);
        Workers workers = new Workers(Lane.policy(environment.merchants()), handlers);
        Writer writer = new Writer(database, environment, workers::roomForNew);
        OrderReader orderReader = new OrderReader(database);
        DailyRuns dailyRuns = new DailyRuns(database, writer, environment);
        ClockSteps clockSteps = new ClockSteps(database, environment.clock(), () -> {
            dailyRuns.forgetFutureDays();
            DailySums.forgetUnsettledDays(database);
        });
        Outbox outbox = new Outbox(database, workers, environment.clock(), clockSteps);

        LastNotices lastNotices = new LastNotices(database);
        Restores restores = new Restores(database, environment.clock());
        RestoreCases restoreCases = new RestoreCases(database, restores);
        Alerts alerts = new Alerts(database, environment, http);
        RestoreRecovery recovery = new RestoreRecovery(database, restores, orderReader, writer, alerts, outbox);
        AccountResolver accountResolver = new AccountResolver(database, environment.merchants());
        Backlogs backlogs = new Backlogs(database, environment.clock());

        PaymentQueries paymentQueries = new PaymentQueries(database, orderReader, environment.urls());

        RateLimiter rateLimiter = new RateLimiter(database, Sleep::of);
        GatewayConnections gatewayConnections = new GatewayConnections(
                new Counters(database, restores, environment.clock()),
                environment.merchants(),
                environment.clock(),
                writer::tryOpenCase);
        GatewayCalls calls = new GatewayCalls(
                rateLimiter,
                gatewayConnections,
                environment.merchants(),
                environment.clock(),
                meters,
                writer::tryOpenCase);
        Inquirer inquirer = new Inquirer(calls, writer, environment);
        Reconciler reconciler = new Reconciler(database, orderReader, calls, inquirer, writer, environment);

        writer.onCommit(orderReader::remember);
        writer.onCommit(commit -> outbox.committed(commit.jobs()));
        writer.onCommit(accountResolver::remember);
        writer.onCommit(EventLog::log);
        writer.onCommit(Alerts::log);
        writer.onCommit(meters::committed);

        PaymentMethods methods = new PaymentMethods(database, environment);
        Payments payments = new Payments(
                writer,
                orderReader,
                outbox,
                backlogs,
                restoreCases,
                environment,
                paymentQueries,
                new CardPayments(methods, orderReader, backlogs, restoreCases, environment));
        LedgerSums ledgerSums = new LedgerSums(database, environment.clock());
        Summaries summaries = new Summaries(ledgerSums);
        Core core = new Core(
                database,
                environment,
                writer,
                orderReader,
                outbox,
                rateLimiter,
                gatewayConnections,
                new Housekeeping(
                        database, sequencer, outbox, lastNotices, recovery, new WaitingFiles(database, environment)),
                backlogs,
                new AccountHealth(environment.clock()),
                meters,
                recovery,
                new Orders(database, writer, orderReader, payments, environment),
                payments,
                methods,
                paymentQueries,
                new PaymentSearch(database, paymentQueries),
                new PayerRedirects(new PayerReturns(database), outbox, environment),
                accountResolver,
                new NoticeReceiver(accountResolver, lastNotices, writer, environment),
                lastNotices,
                new PaymentNotices(database, orderReader),
                new Rereader(database, writer, environment),
                new Entries(database),
                new Wallets(database),
                new WalletChanges(database, writer, environment),
                new OutsidePayments(writer, orderReader, paymentQueries, environment),
                new DailyReports(summaries),
                summaries,
                new ActiveMerchants(database, environment.merchants()),
                new TrialBalances(database, ledgerSums),
                new JournalEntries(database),
                new PaymentProceeds(database, new PayoutQueries(database)),
                new Cases(database, orderReader, writer, environment),
                new EventFeed(database, orderReader, sequencer, environment.urls()),
                new Deliveries(database, orderReader, writer, outbox, environment, http, meters),
                new Replays(database, outbox, environment),
                new DeliveryLog(database),
                new Reconciliations(database, orderReader, reconciler, writer, environment),
                dailyRuns,
                new Payouts(database, writer, environment),
                new Erasures(database, orderReader, methods, writer, environment),
                new Activity(database, writer, environment));
        core.addHandlers(handlers, restores, restoreCases, calls, inquirer, reconciler, alerts);
        return core;
    }

    private void addHandlers(
            JobHandlers handlers,
            Restores restores,
            RestoreCases restoreCases,
            GatewayCalls calls,
            Inquirer inquirer,
            Reconciler reconciler,
            Alerts alerts) {
        InquiryJobs inquiries = new InquiryJobs(orderReader, inquirer, new PayerReturns(database), writer, environment);
        CheckoutJobs checkouts = new CheckoutJobs(orderReader, calls, inquirer, health, writer, environment);

        ParkedNoticeJobs parkedNotices = new ParkedNoticeJobs(database, writer, orderReader, outbox, environment);
        handlers.add(Task.Inquire.class, inquiries::inquire);
        handlers.add(Task.InquireForPayer.class, inquiries::inquireForPayer);
        handlers.add(Task.Sweep.class, inquiries::sweep);
        handlers.add(Task.WatchHold.class, new HoldJobs(orderReader, inquirer, writer, environment)::watch);
        handlers.add(Task.ReportOrphans.class, inquiries::reportOrphans);
        handlers.add(Task.ExpireOrder.class, orders::expire);
        handlers.add(Task.OpenCheckout.class, checkouts::open);
        handlers.add(Task.CancelCheckout.class, checkouts::cancel);
        handlers.add(
                Task.SettleOperation.class,
                new OperationJobs(
                        orderReader,
                        restores,
                        restoreCases,
                        paymentMethods,
                        calls,
                        inquirer,
                        writer,
                        outbox.continuations(),
                        environment)::settle);
        handlers.add(Task.CheckSurplus.class, new SurplusJobs(orderReader, restores, inquirer, writer)::check);
        CardJobs cards = new CardJobs(orderReader, paymentMethods, calls, writer, environment);
        handlers.add(Task.SaveCard.class, cards::save);
        handlers.add(Task.DeleteCard.class, cards::delete);
        handlers.add(Task.ReportParked.class, parkedNotices::reportParked);
        handlers.add(Task.EraseBodies.class, erasures::eraseLaterBodies);
        handlers.add(Task.Reread.class, rereader::run);
        handlers.addStaged(Task.Deliver.class, deliveries::deliver);
        handlers.add(Task.Redeliver.class, replays::redeliver);
        handlers.add(Task.Reconcile.class, reconciler::carryOut);
        handlers.add(Task.BookHeldFees.class, new HeldFees(database, writer, environment.ids())::book);
        handlers.add(Task.CloseDay.class, job -> {
            JobResult result = dailyRuns.closeDay(job);
            environment.merchant(job.merchant()).ifPresent(trialBalances::prepare);
            return result;
        });
        handlers.add(Task.Alert.class, alerts::alert);
        handlers.requireAll(Task.class);
        handlers.onStuck(new StuckJobs(writer)::report);
    }

    public PaymentCounts paymentCounts() {
        return new PaymentCounts(database);
    }

    public Members members() {
        return new Members(database, activity);
    }

    public Invitations invitations() {
        return new Invitations(database, activity, environment);
    }

    public SecondFactors secondFactors() {
        return new SecondFactors(database, environment);
    }

    public void start() {
        recovery.runIfDue();
        outbox.start();
        housekeeping.start();
        gatewayConnections.start();
    }

    /** The listener runs on the writer's thread after each of this host's commits, and must not block or throw. */
    public void onCommit(Consumer<Commit> listener) {
        writer.onCommit(listener);
    }

    /** Opens a case for trouble that the host has found, and waits for it to commit. */
    public void raise(String merchant, NewCase newCase) {
        writer.openCase(merchant, newCase);
    }

    /** Running jobs may still commit their results, so the writer stops after them. */
    @Override
    public void close() {
        housekeeping.close();
        outbox.close();
        gatewayConnections.close();
        rateLimiter.close();
        writer.close();
        accountResolver.close();
        orderReader.close();
    }
}
