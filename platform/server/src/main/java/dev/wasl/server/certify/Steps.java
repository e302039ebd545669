package dev.wasl.server.certify;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.Assumption.Step;
import dev.wasl.spi.Assumption.Verdict;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Cancellations;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What each step does, and when it counts as held. A step holds only on something that the gateway showed. */
final class Steps<S> {
    private static final int MAX_REPORT_PAGES = 20;
    private static final Duration REPORT_MARGIN = Duration.ofHours(1);
    private static final Result NO_INQUIRIES = Result.notApplicable("the plugin makes no inquiries");
    private static final Result NO_REFUNDS = Result.notApplicable("the plugin makes no refunds");
    private static final Result NO_CHARGE = Result.notTried("it needs the paid payment");

    private final Provider<S> provider;
    private final Session<S> session;
    private final Calls<S> calls;
    private final TestPayment paid;
    private final HoldSteps<S> holds;
    private final CardSteps<S> cards;
    private final Instant began;
    private final Map<Step, Result> results = new EnumMap<>(Step.class);

    /** In minor units, what the gateway has accepted to refund. */
    private long refunded;

    private boolean refundUnknown;
    private int noticesBeforeRefunds;

    Steps(Provider<S> provider, Session<S> session, Calls<S> calls) {
        this.provider = provider;
        this.session = session;
        this.calls = calls;
        this.paid = session.newPayment();
        this.holds = new HoldSteps<>(provider, session, calls);
        this.cards = new CardSteps<>(provider, session, calls);
        this.began = session.now();
    }

    /** The steps must run in their order. */
    Result run(Step step) {
        calls.begin(step);
        Result credentials = results.get(Step.CREDENTIALS);
        Result result = credentials != null && credentials.applies() && credentials.verdict() == Verdict.NOT_TRIED
                ? Result.notTried("it needs working credentials")
                : switch (step) {
                    case CREDENTIALS ->
                        provider.inquiries().map(this::credentials).orElse(NO_INQUIRIES);
                    case UNKNOWN_ORDER -> provider.inquiries().isEmpty() ? NO_INQUIRIES : unknownOrder();
                    case CHECKOUT -> session.open(paid).orElseGet(this::unpaid);
                    case PAY -> pay();
                    case CONFIRM ->
                        provider.confirmations().isEmpty()
                                ? Result.notApplicable("this gateway needs no confirmation")
                                : confirm();
                    case INQUIRY -> provider.inquiries().isEmpty() ? NO_INQUIRIES : withCharge(this::inquiry);
                    case NOTICE -> withNotices(() -> withCharge(this::notice));
                    case DECLINE -> withNewCheckout(this::decline);
                    case PARTIAL_REFUND ->
                        withRefunds(TestPurchase.partOf(paid.amount()).minor());
                    case FULL_REFUND -> withRefunds(paid.amount().minor() - refunded);
                    case REFUND_NOTICE -> withNotices(this::refundNotice);
                    case CANCEL ->
                        provider.cancellations()
                                .map(ability -> withNewCheckout(payment -> cancel(ability, payment)))
                                .orElse(Result.notApplicable("the plugin cancels no checkouts"));
                    case SAVE_CARD -> paid.action().isEmpty() ? Result.notTried("no checkout opens") : cards.save();
                    case CHARGE_CARD -> cards.charge();
                    case DELETE_CARD -> cards.delete();
                    case REPORT ->
                        provider.reports()
                                .map(ability -> withCharge(charge -> report(ability, charge)))
                                .orElse(Result.notApplicable("the plugin reads no reports"));
                    case HOLD -> holds.hold();
                    case CAPTURE -> holds.capture();
                    case RELEASE -> holds.release();
                };
        results.put(step, result);
        return result;
    }

    private Result withCharge(Function<Fact.Charged, Result> step) {
        return paid.first(Fact.Charged.class).map(step).orElse(NO_CHARGE);
    }

    private Result withNotices(Supplier<Result> step) {
        return provider.sendsNotices() ? step.get() : Result.notApplicable("this gateway sends no notices");
    }

    private Result withRefunds(long minor) {
        return provider.refunds()
                .map(ability -> withCharge(
                        charge -> refund(ability, charge, paid.amount().withMinor(minor))))
                .orElse(NO_REFUNDS);
    }

    private Result withNewCheckout(Function<TestPayment, Result> step) {
        if (paid.action().isEmpty()) {
            return Result.notTried("no checkout opens");
        }
        TestPayment payment = session.newPayment();
        return session.open(payment).orElseGet(() -> step.apply(payment));
    }

    private Result credentials(Inquiries<S> inquiries) {
        return calls.make("checkCredentials", null, inquiries::checkCredentials) instanceof Outcome.Done
                ? Result.held("the gateway accepts them")
                : calls.failure("the check");
    }

    private Result unknownOrder() {
        TestPayment unknown = session.newPayment();
        List<Fact> facts = session.ask(unknown, unknown.question());
        return session.failedInquiry()
                .orElseGet(() -> calls.exchangesOf(Step.UNKNOWN_ORDER).isEmpty()
                        ? Result.notApplicable("the plugin cannot ask by Wasl's reference")
                        : facts.isEmpty()
                                ? Result.held("an inquiry finds nothing")
                                : Result.differs("an order that was never made reads as " + facts));
    }

    private Result unpaid() {
        List<Fact> facts = session.ask(paid, paid.question());
        return session.failedInquiry()
                .orElseGet(() -> facts.isEmpty()
                        ? Result.held("one for " + paid.amount() + " opens"
                                + (provider.inquiries().isEmpty() ? "" : ", and reads as unpaid"))
                        : Result.differs("a checkout that nobody has visited reads as " + facts));
    }

    private Result pay() {
        if (paid.action().isEmpty()) {
            return Result.notTried("no checkout opens");
        }
        if (paid.has(Fact.Charged.class) || paid.has(Fact.Approved.class)) {
            return Result.differs("the checkout read as paid before anyone paid it");
        }
        session.awaitUser(
                paid,
                true,
                () -> paid.has(Fact.Charged.class)
                        || paid.has(Fact.Approved.class)
                        || paid.has(Fact.FinalDecline.class));
        Optional<Money> amount = paid.first(Fact.Charged.class)
                .map(Fact.Charged::amount)
                .or(() -> paid.first(Fact.Approved.class).map(Fact.Approved::amount));
        if (amount.isEmpty()) {
            return session.failedInquiry()
                    .orElse(Result.notTried(
                            paid.isDeclined()
                                    ? "the attempt was declined"
                                    : "no payment showed; if you did pay, the plugin fails to see it"));
        }
        return amount.get().equals(paid.amount())
                ? Result.held(amount.get() + (paid.has(Fact.Charged.class) ? " was charged" : " was approved"))
                : Result.differs(paid.amount() + " was asked for, and the plugin reads " + amount.get());
    }

    private Result confirm() {
        Optional<Fact.Approved> approval =
                paid.first(Fact.Approved.class).filter(each -> each.amount().equals(paid.amount()));
        if (paid.has(Fact.Charged.class)) {
            return Result.differs("the money was taken before Wasl confirmed");
        }
        if (approval.isEmpty()) {
            return Result.notTried("it needs an approval of the right amount");
        }
        if (!(session.confirm(paid, approval.get()) instanceof Outcome.Done<Confirmations.Receipt> receipt)) {
            return calls.failure("the confirmation");
        }
        if (receipt.value().status() == Confirmations.Status.PENDING) {
            session.awaitGateway(paid, () -> paid.has(Fact.Charged.class));
        }
        return paid.first(Fact.Charged.class)
                .map(charge -> charge.amount().equals(paid.amount())
                        ? Result.held(charge.amount() + " was charged")
                        : Result.differs(paid.amount() + " was confirmed, and the plugin reads " + charge.amount()))
                .orElse(
                        receipt.value().status() == Confirmations.Status.CHARGED
                                ? Result.differs("the charge names none of the payment's references")
                                : Result.notTried("the gateway took no money: "
                                        + EnumNames.of(receipt.value().status())));
    }

    /** With no hint and nothing booked, as after a lost notice. */
    private Result inquiry(Fact.Charged charge) {
        Inquiries.Question question = new Inquiries.Question(paid.key(), null, List.of(), paid.amount());
        boolean shown = session.awaitGateway(
                () -> session.ask(paid, question).stream().anyMatch(Fact.Charged.class::isInstance));
        return shown
                ? oneCharge().orElse(Result.held("it finds the charge " + charge.id() + " without a hint"))
                : session.failedInquiry()
                        .orElse(Result.differs("it does not find the charge " + charge.id() + " without a hint"));
    }

    /** A host would take two ids for two charges, and refund one. */
    private Optional<Result> oneCharge() {
        List<String> charges = paid.all(Fact.Charged.class)
                .map(charge -> charge.id() + " for " + charge.amount())
                .distinct()
                .toList();
        return charges.size() > 1
                ? Optional.of(Result.differs("one payment reads as the charges " + String.join(" and ", charges)))
                : Optional.empty();
    }

    private Result notice(Fact.Charged charge) {
        Optional<Result> result = awaitNotice(
                0,
                (heard, fact) ->
                        fact instanceof Fact.Charged || fact instanceof Fact.Approved || fact instanceof Fact.Hint);
        int unverified = session.unverifiedNotices();
        return oneCharge()
                .or(() -> result)
                .orElse(Result.notTried("none about the charge " + charge.id() + " reached " + session.noticeUrl()
                        + (unverified == 0 ? "" : "; " + unverified + " others did not verify")));
    }

    private Result refundNotice() {
        if (provider.refunds().isEmpty()) {
            return NO_REFUNDS;
        }
        return refunded == 0
                ? Result.notTried("it needs a refund")
                : awaitNotice(noticesBeforeRefunds, this::isAboutRefund)
                        .orElse(Result.notTried("none came, and not every gateway sends one"));
    }

    /** A hint may be a late one about the payment, so it counts only once that has had its notice. */
    private boolean isAboutRefund(Session.Heard heard, Fact fact) {
        return fact instanceof Fact.Hint
                ? noticesBeforeRefunds > 0
                        && heard.text().toLowerCase(Locale.ROOT).contains("refund")
                : fact instanceof Fact.Refunded
                        || fact instanceof Fact.RefundedTotal
                        || fact instanceof Fact.RefundedSome;
    }

    private Optional<Result> awaitNotice(int earlier, BiPredicate<Session.Heard, Fact> wanted) {
        Supplier<Stream<Session.Heard>> heard =
                () -> session.heard(paid).stream().skip(earlier);
        Supplier<Optional<Result>> verdict = () -> heard.get()
                .map(Session.Heard::problem)
                .filter(Objects::nonNull)
                .findFirst()
                .map(Result::differs)
                .or(() -> heard.get()
                        .flatMap(each -> each.facts().stream().filter(fact -> wanted.test(each, fact)))
                        .findFirst()
                        .map(fact -> Result.held("it verifies, and "
                                + (fact instanceof Fact.Hint ? "prompts an inquiry" : "says what happened"))));
        session.awaitGateway(() -> verdict.get().isPresent());
        return verdict.get();
    }

    private Result decline(TestPayment payment) {
        session.awaitUser(
                payment,
                false,
                () -> payment.isDeclined() || payment.has(Fact.Charged.class) || payment.has(Fact.Approved.class));
        // Some gateways decline only when the money is taken.
        Optional<Fact.Approved> approval = payment.first(Fact.Approved.class)
                .filter(each ->
                        !payment.isDeclined() && provider.confirmations().isPresent());
        if (approval.isPresent()) {
            if (!(session.confirm(payment, approval.get()) instanceof Outcome.Done<Confirmations.Receipt> receipt)) {
                return calls.failure("the confirmation");
            }
            if (receipt.value().status() == Confirmations.Status.APPROVAL_LOST) {
                return Result.held("the confirmation took nothing, and the payer may approve again");
            }
        }
        if (payment.has(Fact.Charged.class)) {
            return Result.differs(
                    "the attempt reads as paid; unless you did pay, the plugin takes a decline for money");
        }
        return payment.isDeclined()
                ? Result.held("it reads as declined, and the checkout "
                        + (payment.has(Fact.FinalDecline.class) ? "as ended" : "as still open"))
                : session.failedInquiry()
                        .orElse(Result.notTried("no decline showed; some gateways show one only to the payer"));
    }

    private Result refund(Refunds<S> refunds, Fact.Charged charge, Money amount) {
        if (refundUnknown) {
            return Result.notTried("the first refund's outcome is unknown");
        }
        if (amount.minor() == 0) {
            return Result.notTried("the amount is too small to divide");
        }
        if (refunded == 0) {
            noticesBeforeRefunds = session.heard(paid).size();
        }
        Refunds.Request request = new Refunds.Request(
                session.newId("ref"), charge.id(), amount, paid.key(), session.noticeUrl(), charge.amount());
        Outcome<Refunds.Receipt> outcome = calls.make("refund", request, with -> refunds.refund(with, request));
        if (!(outcome instanceof Outcome.Done<Refunds.Receipt> receipt)) {
            refundUnknown = outcome instanceof Outcome.Unknown;
            return calls.failure("the refund of " + amount);
        }
        if (receipt.value().status() == Fact.RefundStatus.FAILED) {
            return Result.differs("the refund of " + amount + " failed");
        }
        long before = paid.refunded();
        refunded += amount.minor();
        boolean partial = refunded < paid.amount().minor();
        session.awaitGateway(paid, () -> paid.refunded() >= refunded || (partial && paid.has(Fact.RefundedSome.class)));
        if (paid.all(Fact.Refunded.class)
                .anyMatch(each -> each.requestId() == null
                        && each.id().equals(receipt.value().gatewayId()))) {
            return Result.differs("the refund does not carry the id of Wasl's request, so a host would count it twice");
        } else if (paid.refunded() == refunded) {
            return Result.held(
                    amount + " went back, and the gateway shows " + amount.withMinor(refunded) + " as refunded");
        } else if (paid.refunded() == before && partial && paid.has(Fact.RefundedSome.class)) {
            return Result.held(amount
                    + " was accepted, and the gateway shows a refund but not its amount; compare it in the dashboard");
        } else if (paid.refunded() < refunded && receipt.value().status() == Fact.RefundStatus.PENDING) {
            return session.failedInquiry().orElse(Result.notTried("the refund of " + amount + " is still pending"));
        } else if (provider.inquiries().isEmpty() && paid.refunded() == before) {
            return Result.notTried(amount + " was accepted, and no notice shows it");
        }
        return session.failedInquiry()
                .orElse(Result.differs(amount.withMinor(refunded) + " should be refunded, and the plugin reads "
                        + amount.withMinor(paid.refunded())));
    }

    private Result cancel(Cancellations<S> cancellations, TestPayment payment) {
        if (!(calls.make("cancel", payment.key(), with -> cancellations.cancel(with, payment.key()))
                instanceof Outcome.Done)) {
            return calls.failure("the cancellation");
        }
        return session.awaitGateway(payment, () -> payment.has(Fact.Closed.class))
                ? Result.held("the checkout reads as closed")
                : session.failedInquiry()
                        .orElse(Result.notTried("the gateway accepted it, and does not show the checkout as closed"));
    }

    /** A report can lag, so a missing line proves nothing. */
    private Result report(Reports<S> reports, Fact.Charged charge) {
        Instant to = session.now().plus(REPORT_MARGIN);
        AtomicReference<Result> last = new AtomicReference<>(NO_CHARGE);
        session.awaitGateway(() ->
                last.updateAndGet(earlier -> readReport(reports, charge, to)).verdict() != Verdict.NOT_TRIED);
        return requireNonNull(last.get());
    }

    private Result readReport(Reports<S> reports, Fact.Charged charge, Instant to) {
        Set<Reports.Line> lines = new LinkedHashSet<>();
        String cursor = null;
        for (int pages = 0; pages == 0 || (cursor != null && pages < MAX_REPORT_PAGES); pages++) {
            Reports.Request request = new Reports.Request(began.minus(REPORT_MARGIN), to, cursor);
            if (!(calls.make("report", request, with -> reports.page(with, request))
                    instanceof Outcome.Done<Reports.Page> page)) {
                return calls.failure("the report");
            }
            page.value().lines().stream()
                    .filter(line -> line.charge().equals(charge.id()) || paid.hasAnyOf(line.references()))
                    .forEach(lines::add);
            cursor = page.value().next();
        }
        Optional<Reports.Line> odd = lines.stream()
                .filter(line -> !line.charge().equals(charge.id())
                        || line.at().isBefore(began.minus(REPORT_MARGIN))
                        || line.at().isAfter(to)
                        || (line.kind() == Reports.Kind.CHARGE && !line.amount().equals(charge.amount())))
                .findFirst();
        long listed = lines.stream()
                .filter(line -> line.kind() == Reports.Kind.REFUND)
                .mapToLong(line -> line.amount().minor())
                .sum();
        if (odd.isPresent()) {
            return Result.differs("the charge " + charge.id() + " was for " + charge.amount()
                    + " just now, and the report has " + odd.get());
        } else if (listed > refunded && !refundUnknown) {
            return Result.differs("it lists refunds of " + charge.amount().withMinor(listed) + ", and "
                    + charge.amount().withMinor(refunded) + " was refunded");
        }
        return listed >= refunded && lines.stream().anyMatch(line -> line.kind() == Reports.Kind.CHARGE)
                ? Result.held("it lists the charge" + (refunded == 0 ? "" : " and its refunds"))
                : Result.notTried("it does not list the charge and all its refunds yet");
    }
}
