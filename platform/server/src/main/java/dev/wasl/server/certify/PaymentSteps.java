package dev.wasl.server.certify;

import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.Assumption.Step;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Cancellations;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import java.util.List;
import java.util.Optional;

/** The steps that open a checkout, and see it paid, declined or cancelled. */
record PaymentSteps<S>(Provider<S> provider, Session<S> session, Calls<S> calls, TestPayment paid) {

    Result unknownOrder() {
        TestPayment unknown = session.newPayment();
        List<Fact> facts = session.ask(unknown, unknown.question());
        return session.failedInquiry()
                .orElseGet(() -> calls.exchangesOf(Step.UNKNOWN_ORDER).isEmpty()
                        ? Result.notApplicable("the plugin cannot ask by Wasl's reference")
                        : facts.isEmpty()
                                ? Result.held("an inquiry finds nothing")
                                : Result.differs("an order that was never made reads as " + facts));
    }

    Result checkout() {
        return session.open(paid).orElseGet(this::unpaid);
    }

    private Result unpaid() {
        List<Fact> facts = session.ask(paid, paid.question());
        return session.failedInquiry()
                .orElseGet(() -> facts.isEmpty()
                        ? Result.held("one for " + paid.amount() + " opens"
                                + (provider.inquiries().isEmpty() ? "" : ", and reads as unpaid"))
                        : Result.differs("a checkout that nobody has visited reads as " + facts));
    }

    Result pay() {

        if (paid.has(Fact.Charged.class) || paid.has(Fact.Approved.class)) {
            return Result.differs("the checkout read as paid before anyone paid it");
        }
        session.awaitUser(paid, true, paid::isDecided);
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

    Result confirm() {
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
    Result inquiry(Fact.Charged charge) {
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

    Result notice(Fact.Charged charge) {
        Optional<Result> result = session.awaitNotice(
                paid,
                0,
                (heard, fact) ->
                        fact instanceof Fact.Charged || fact instanceof Fact.Approved || fact instanceof Fact.Hint);
        int unverified = session.unverifiedNotices();
        return oneCharge()
                .or(() -> result)
                .orElse(Result.notTried("none about the charge " + charge.id() + " reached " + session.noticeUrl()
                        + (unverified == 0 ? "" : "; " + unverified + " others did not verify")));
    }

    Result decline(TestPayment payment) {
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

    Result cancel(Cancellations<S> cancellations, TestPayment payment) {
        if (!(calls.make("cancel", payment.key(), with -> cancellations.cancel(with, payment.key()))
                instanceof Outcome.Done)) {
            return calls.failure("the cancellation");
        }
        return session.awaitGateway(payment, () -> payment.has(Fact.Closed.class))
                ? Result.held("the checkout reads as closed")
                : session.failedInquiry()
                        .orElse(Result.notTried("the gateway accepted it, and does not show the checkout as closed"));
    }
}
