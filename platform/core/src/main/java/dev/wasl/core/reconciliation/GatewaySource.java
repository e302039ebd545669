package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.PAYMENT_REFERENCES;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Charge;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.Posting;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.gateways.Inquirer;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Finding;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** What a run asks of its gateway. Whatever an inquiry finds is committed as a notice would be. */
record GatewaySource(Database database, OrderReader orderReader, GatewayCalls calls, Inquirer inquirer) {
    /** A refund can come weeks after its charge, so the daily run goes back to the charges of these many days ago. */
    private static final List<Integer> AGES = List.of(0, 1, 2, 3, 7, 14, 30);

    private static final int MAX_PAGES = 100_000;
    private static final Outcome<Boolean> DONE = new Outcome.Done<>(true);

    /** Fetches the gateway's side of the run. After a failure, the next turn goes on from the same place. */
    Outcome<Boolean> fetch(RunLease lease) {
        if (lease.isFrom(Run.Source.STATEMENT)) {
            return new ChargeAliases(lease, calls).resolve();
        }
        return lease.isFrom(Run.Source.REPORT) ? page(lease) : askAgain(lease);
    }

    /** @param page handles the page at a cursor, and gives the next cursor */
    static Outcome<Boolean> eachPage(
            @Nullable String first, Function<@Nullable String, Outcome<Optional<String>>> page) {
        String cursor = first;
        for (int pages = 0; pages < MAX_PAGES; pages++) {
            Outcome<Optional<String>> outcome = page.apply(cursor);
            if (!(outcome instanceof Outcome.Done<Optional<String>> done)
                    || done.value().isEmpty()) {
                return outcome.map(last -> true);
            }
            if (done.value().get().equals(cursor)) {
                break;
            }
            cursor = done.value().get();
        }
        return new Outcome.Refused<>("its report does not end");
    }

    private Outcome<Boolean> page(RunLease lease) {
        return eachPage(
                lease.run().getNextPage(),
                cursor -> calls.report(lease.account(), lease.period().request(cursor))
                        .then(page -> take(lease, page)));
    }

    private Outcome<Optional<String>> take(RunLease lease, Reports.Page page) {
        for (String charge : new LinkedHashSet<>(page.reversed())) {
            Outcome<Boolean> asked = askAboutReversal(lease, charge);
            if (!(asked instanceof Outcome.Done)) {
                return asked.map(any -> Optional.empty());
            }
        }
        new RunLines(lease).add(page.lines(), page.next());
        return new Outcome.Done<>(Optional.ofNullable(page.next()));
    }

    /** What it undoes may lie weeks back, beyond every day that this run compares. */
    private Outcome<Boolean> askAboutReversal(RunLease lease, String transaction) {
        return database.read(sql -> sql.fetchOptional(
                        CHARGES,
                        CHARGES.MERCHANT.eq(lease.merchant()),
                        CHARGES.TRANSACTION_ID.eq(Excerpt.of(transaction)),
                        CHARGES.ACCOUNT_ID.eq(lease.account().id())))
                .map(charge -> askOrSetAside(
                                lease,
                                orderReader
                                        .load(lease.merchant(), new StreamId(charge.getOrderId()))
                                        .order(),
                                new PaymentId(charge.getPaymentId()),
                                transaction)
                        .map(answer -> true))
                .orElse(DONE);
    }

    private Outcome<Boolean> askAgain(RunLease lease) {
        RunPeriod period = lease.period();
        List<Integer> ages = lease.run().getActor().equals(Caller.WASL.actor())
                ? AGES
                : IntStream.rangeClosed(
                                0, (int) period.first().daysTo(period.last().date()))
                        .boxed()
                        .toList();
        String stoppedAt = lease.run().getNextPage();
        // A place is the age and the entry's key, written so that places sort in the order of asking.
        Field<String> key = DSL.concat(ENTRIES.STREAM, DSL.inline("/"), ENTRIES.TRANSACTION_ID);
        for (int age : ages) {
            String prefix = String.format(Locale.ROOT, "%03d/", age);
            List<String> keys = database.read(sql -> sql.selectDistinct(key)
                    .from(ENTRIES)
                    .where(
                            ENTRIES.MERCHANT.eq(lease.merchant()),
                            period.last().plus(-age).contains(ENTRIES.OCCURRED_AT),
                            ENTRIES.KIND.eq(EnumNames.of(Posting.Kind.CHARGE)),
                            ENTRIES.DEBIT.eq(
                                    LedgerAccount.gateway(lease.account().id())))
                    .fetch(key));
            for (String each : new TreeSet<>(keys)) {
                if (stoppedAt == null || stoppedAt.compareTo(prefix + each) < 0) {
                    String[] parts = each.split("/", 2);
                    Outcome<Boolean> outcome = askAgain(lease, parts[0], parts[1], prefix + each);
                    if (!(outcome instanceof Outcome.Done)) {
                        return outcome;
                    }
                }
            }
        }
        return DONE;
    }

    private Outcome<Boolean> askAgain(RunLease lease, String stream, String transaction, String place) {
        Order order = orderReader.load(lease.merchant(), new StreamId(stream)).order();
        Charge charge = order.charges().stream()
                .filter(each -> each.key().id().equals(transaction)
                        && order.payment(each.key().payment()).spec().account()
                                == lease.account().id())
                .findFirst()
                .orElseThrow();
        return askOrSetAside(lease, order, charge.key().payment(), transaction).map(answer -> {
            if (answer.isEmpty() && lease.period().contains(charge.at())) {
                new RunLines(lease).markUnanswered(transaction);
            }
            List<Reports.Line> lines = answer.flatMap(findings -> Inquirer.charge(findings, transaction)).stream()
                    .map(charged -> new Reports.Line(
                            Reports.Kind.CHARGE,
                            transaction,
                            transaction,
                            List.of(),
                            charged.amount(),
                            null,
                            charge.at()))
                    .toList();
            new RunLines(lease).add(lines, place);
            return true;
        });
    }

    /**
     * If the gateway is well and only this charge cannot be read, its payment gets a case and the answer is empty, so
     * that the run goes on.
     */
    private Outcome<Optional<List<Finding>>> askOrSetAside(
            RunLease lease, Order order, PaymentId payment, String transaction) {
        Outcome<List<Finding>> outcome = ask(lease, order, payment, transaction);
        if (outcome instanceof Outcome.Done
                || outcome instanceof Outcome.TryLater
                || !(calls.checkCredentials(lease.account()) instanceof Outcome.Done)) {
            return outcome.map(Optional::of);
        }
        Outcome<List<Finding>> again = ask(lease, order, payment, transaction);
        if (again instanceof Outcome.Done) {
            return again.map(Optional::of);
        }
        inquirer.report(order, payment, again);
        return new Outcome.Done<>(Optional.empty());
    }

    /** Asks about a subject that differs. It is false if nothing leads to a payment to ask about. */
    Outcome<Boolean> repair(RunLease lease, ComparisonItem subject) {
        if (lease.account().provider().inquiries().isEmpty()) {
            return new Outcome.Done<>(false);
        }
        return paymentOf(lease, subject)
                .then(found -> found.map(payment -> ask(
                                        lease,
                                        orderReader
                                                .ofPayment(lease.merchant(), new PaymentId(payment))
                                                .order(),
                                        new PaymentId(payment),
                                        subject.transaction())
                                .map(facts -> true))
                        .orElse(new Outcome.Done<>(false)));
    }

    private Outcome<List<Finding>> ask(RunLease lease, Order order, PaymentId payment, String transaction) {
        Outcome<List<Finding>> outcome = inquirer.fetch(order, payment, transaction);
        if (orderReader.load(order.merchant(), order.id()).order().sequence() > order.sequence()) {
            lease.commit(run -> run.set(RECONCILIATIONS.REPAIRED, RECONCILIATIONS.REPAIRED.plus(1)), sql -> {});
        }
        return outcome;
    }

    private Outcome<Optional<String>> paymentOf(RunLease lease, ComparisonItem subject) {
        if (subject.charge() != null) {
            return new Outcome.Done<>(Optional.of(subject.charge().getPaymentId()));
        }
        String id = subject.transaction();

        Optional<String> known = byReference(lease, subject.leads()).or(() -> byCode(lease, id));
        if (known.isPresent() || !lease.isFrom(Run.Source.STATEMENT)) {
            return new Outcome.Done<>(known);
        }
        // A statement may give nothing but the id. This answer only finds the payment, so that foreign sales are not
        // parked.
        return calls.ask(lease.account(), new Inquiries.Question(new CheckoutKey(id, true, null), id))
                .map(answer -> byReference(
                        lease, answer.findings().stream().flatMap(finding -> finding.references().stream())));
    }

    private Optional<String> byReference(RunLease lease, Stream<String> references) {
        List<String> wanted = references.distinct().toList();
        return database.read(sql -> sql.select(PAYMENT_REFERENCES.PAYMENT_ID)
                .from(PAYMENT_REFERENCES)
                .where(
                        PAYMENT_REFERENCES.REFERENCE.in(wanted),
                        PAYMENT_REFERENCES.ACCOUNT_ID.eq(lease.account().id()),
                        PAYMENT_REFERENCES.PAYMENT_ID.isNotNull())
                .limit(1)
                .fetchOptional(PAYMENT_REFERENCES.PAYMENT_ID));
    }

    /** Where the payer is given a code to pay with, that code can be the charge's id. */
    private Optional<String> byCode(RunLease lease, String code) {
        return database.read(sql -> sql.select(PAYMENTS.ID)
                .from(PAYMENTS)
                .where(
                        PAYMENTS.MERCHANT.eq(lease.merchant()),
                        PAYMENTS.STATUS.ne(EnumNames.of(Payment.Status.PAID)),
                        PAYMENTS.ACCOUNT_ID.eq(lease.account().id()),
                        PAYMENTS.CODE.eq(code))
                .limit(1)
                .fetchOptional(PAYMENTS.ID));
    }
}
