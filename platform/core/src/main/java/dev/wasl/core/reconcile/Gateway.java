package dev.wasl.core.reconcile;

import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.PAYMENT_REFERENCES;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;

import dev.wasl.core.call.GatewayCalls;
import dev.wasl.core.call.Inquirer;
import dev.wasl.core.database.Database;
import dev.wasl.core.history.Stories;
import dev.wasl.core.ledger.LedgerAccount;
import dev.wasl.core.ledger.Transfer;
import dev.wasl.core.order.Charge;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.core.request.Caller;
import dev.wasl.core.text.Excerpt;
import dev.wasl.core.text.Names;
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
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** What a run asks of its gateway. Whatever an inquiry finds is committed as a notice would be. */
record Gateway(Database database, Stories stories, GatewayCalls calls, Inquirer inquirer) {
    /** A refund can come weeks after its charge, so the daily run goes back to the charges of these many days ago. */
    private static final List<Integer> AGES = List.of(0, 1, 2, 3, 7, 14, 30);

    private static final int MOST_PAGES = 100_000;
    private static final Outcome<Boolean> DONE = new Outcome.Done<>(true);

    /** Fetches the gateway's side of the run. After a failure, the next turn goes on from the same place. */
    Outcome<Boolean> fetch(Turn turn) {
        if (turn.isFrom(Run.Source.STATEMENT)) {
            return DONE;
        }
        return turn.isFrom(Run.Source.REPORT) ? page(turn) : askAgain(turn);
    }

    private Outcome<Boolean> page(Turn turn) {
        String cursor = turn.run().getNextPage();
        for (int pages = 0; pages < MOST_PAGES; pages++) {
            Outcome<Reports.Page> outcome = calls.report(
                    turn.account(),
                    new Reports.Request(
                            turn.day().plus(-1).start(), turn.day().plus(1).end(), cursor));
            if (!(outcome instanceof Outcome.Done<Reports.Page> done)) {
                return outcome.map(page -> true);
            }
            for (String charge : new LinkedHashSet<>(done.value().reversed())) {
                Outcome<Boolean> asked = askAboutReversal(turn, charge);
                if (!(asked instanceof Outcome.Done)) {
                    return asked;
                }
            }
            String next = done.value().next();
            new Lines(turn).add(done.value().lines(), next);
            if (next == null) {
                return DONE;
            }
            if (next.equals(cursor)) {
                break;
            }
            cursor = next;
        }
        return new Outcome.Refused<>("its report does not end");
    }

    /** What it undoes may lie weeks back, beyond every day that this run compares. */
    private Outcome<Boolean> askAboutReversal(Turn turn, String transaction) {
        return database.read(sql -> sql.fetchOptional(
                        CHARGES,
                        CHARGES.MERCHANT.eq(turn.merchant()),
                        CHARGES.TRANSACTION_ID.eq(Excerpt.of(transaction)),
                        CHARGES.ACCOUNT_ID.eq(turn.account().id())))
                .map(charge -> askOrSetAside(
                                turn,
                                stories.load(turn.merchant(), charge.getOrderId())
                                        .order(),
                                charge.getPaymentId(),
                                transaction)
                        .map(answer -> true))
                .orElse(DONE);
    }

    private Outcome<Boolean> askAgain(Turn turn) {
        List<Integer> ages = turn.run().getActor().equals(Caller.WASL.actor()) ? AGES : List.of(0);
        String stoppedAt = turn.run().getNextPage();
        // A place is the age and the entry's key, written so that places sort in the order of asking.
        Field<String> key = DSL.concat(ENTRIES.STREAM, DSL.inline("/"), ENTRIES.TRANSACTION_ID);
        for (int age : ages) {
            String prefix = String.format(Locale.ROOT, "%03d/", age);
            List<String> keys = database.read(sql -> sql.selectDistinct(key)
                    .from(ENTRIES)
                    .where(
                            ENTRIES.MERCHANT.eq(turn.merchant()),
                            turn.day().plus(-age).contains(ENTRIES.OCCURRED_AT),
                            ENTRIES.KIND.eq(Names.of(Transfer.Kind.CHARGE)),
                            ENTRIES.DEBIT.eq(
                                    LedgerAccount.gateway(turn.account().id())))
                    .fetch(key));
            for (String each : new TreeSet<>(keys)) {
                if (stoppedAt == null || stoppedAt.compareTo(prefix + each) < 0) {
                    String[] parts = each.split("/", 2);
                    Outcome<Boolean> outcome = askAgain(turn, parts[0], parts[1], prefix + each);
                    if (!(outcome instanceof Outcome.Done)) {
                        return outcome;
                    }
                }
            }
        }
        return DONE;
    }

    private Outcome<Boolean> askAgain(Turn turn, String stream, String transaction, String place) {
        Order order = stories.load(turn.merchant(), stream).order();
        Charge charge = order.charges().stream()
                .filter(each -> each.key().id().equals(transaction)
                        && order.payment(each.key().payment()).intent().account()
                                == turn.account().id())
                .findFirst()
                .orElseThrow();
        return askOrSetAside(turn, order, charge.key().payment(), transaction).map(answer -> {
            if (answer.isEmpty() && turn.day().daysTo(charge.at()) == 0) {
                new Lines(turn).markUnanswered(transaction);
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
            new Lines(turn).add(lines, place);
            return true;
        });
    }

    /**
     * If the gateway is well and only this charge cannot be read, its payment gets a case and the answer is empty, so
     * that the run goes on.
     */
    private Outcome<Optional<List<Finding>>> askOrSetAside(Turn turn, Order order, String payment, String transaction) {
        Outcome<List<Finding>> outcome = ask(turn, order, payment, transaction);
        if (outcome instanceof Outcome.Done
                || outcome instanceof Outcome.TryLater
                || !(calls.checkCredentials(turn.account()) instanceof Outcome.Done)) {
            return outcome.map(Optional::of);
        }
        Outcome<List<Finding>> again = ask(turn, order, payment, transaction);
        if (again instanceof Outcome.Done) {
            return again.map(Optional::of);
        }
        inquirer.report(order, payment, again);
        return new Outcome.Done<>(Optional.empty());
    }

    /** Asks about a subject that differs. It is false if nothing leads to a payment to ask about. */
    Outcome<Boolean> repair(Turn turn, Subject subject) {
        if (turn.account().provider().inquiries().isEmpty()) {
            return new Outcome.Done<>(false);
        }
        return paymentOf(turn, subject)
                .then(found -> found.map(payment -> ask(
                                        turn,
                                        stories.ofPayment(turn.merchant(), payment)
                                                .order(),
                                        payment,
                                        subject.transaction())
                                .map(facts -> true))
                        .orElse(new Outcome.Done<>(false)));
    }

    private Outcome<List<Finding>> ask(Turn turn, Order order, String payment, String transaction) {
        Outcome<List<Finding>> outcome = inquirer.fetch(order, payment, transaction);
        if (stories.load(order.merchant(), order.id()).order().sequence() > order.sequence()) {
            turn.commit(run -> run.set(RECONCILIATIONS.REPAIRED, RECONCILIATIONS.REPAIRED.plus(1)), sql -> {});
        }
        return outcome;
    }

    private Outcome<Optional<String>> paymentOf(Turn turn, Subject subject) {
        if (subject.charge() != null) {
            return new Outcome.Done<>(Optional.of(subject.charge().getPaymentId()));
        }
        String id = subject.transaction();
        Stream<String> leads = subject.lines().stream()
                .flatMap(line -> Stream.ofNullable(line.getLeads()))
                .flatMap(joined -> Stream.of(joined.split(Lines.BETWEEN_LEADS)));
        Optional<String> known =
                byReference(turn, Stream.concat(leads, Stream.of(id))).or(() -> byCode(turn, id));
        if (known.isPresent() || !turn.isFrom(Run.Source.STATEMENT)) {
            return new Outcome.Done<>(known);
        }
        // A statement may give nothing but the id. This answer only finds the payment, so that foreign sales are not
        // parked.
        return calls.ask(turn.account(), new Inquiries.Question(new CheckoutKey(id, true, null), id))
                .map(answer -> byReference(
                        turn, answer.findings().stream().flatMap(finding -> finding.references().stream())));
    }

    private Optional<String> byReference(Turn turn, Stream<String> references) {
        List<String> wanted = references.distinct().toList();
        return database.read(sql -> sql.select(PAYMENT_REFERENCES.PAYMENT_ID)
                .from(PAYMENT_REFERENCES)
                .where(
                        PAYMENT_REFERENCES.REFERENCE.in(wanted),
                        PAYMENT_REFERENCES.ACCOUNT_ID.eq(turn.account().id()),
                        PAYMENT_REFERENCES.PAYMENT_ID.isNotNull())
                .limit(1)
                .fetchOptional(PAYMENT_REFERENCES.PAYMENT_ID));
    }

    /** Where the payer is given a code to pay with, that code can be the charge's id. */
    private Optional<String> byCode(Turn turn, String code) {
        return database.read(sql -> sql.select(PAYMENTS.ID)
                .from(PAYMENTS)
                .where(
                        PAYMENTS.MERCHANT.eq(turn.merchant()),
                        PAYMENTS.STATUS.ne(Names.of(Payment.Status.PAID)),
                        PAYMENTS.ACCOUNT_ID.eq(turn.account().id()),
                        PAYMENTS.CODE.eq(code))
                .limit(1)
                .fetchOptional(PAYMENTS.ID));
    }
}
