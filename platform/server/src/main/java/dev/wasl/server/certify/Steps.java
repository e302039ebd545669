package dev.wasl.server.certify;

import dev.wasl.spi.Assumption.Step;
import dev.wasl.spi.Assumption.Verdict;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs each step that applies to the plugin and has what it needs. A step holds only on something that the gateway showed. */
final class Steps<S> {
    private static final Result NO_INQUIRIES = Result.notApplicable("the plugin makes no inquiries");

    private final Provider<S> provider;
    private final Session<S> session;
    private final Calls<S> calls;
    private final TestPayment paid;
    private final PaymentSteps<S> payments;
    private final RefundSteps<S> refunds;
    private final HoldSteps<S> holds;
    private final CardSteps<S> cards;
    private boolean credentialsFail;

    Steps(Provider<S> provider, Session<S> session, Calls<S> calls) {
        this.provider = provider;
        this.session = session;
        this.calls = calls;
        this.paid = session.newPayment();
        this.payments = new PaymentSteps<>(provider, session, calls, paid);
        this.refunds = new RefundSteps<>(provider, session, calls, paid);
        this.holds = new HoldSteps<>(provider, session, calls);
        this.cards = new CardSteps<>(provider, session, calls);
    }

    /** The steps must run in their order. */
    Result run(Step step) {
        calls.begin(step);
        if (credentialsFail) {
            return Result.notTried("it needs working credentials");
        }
        return switch (step) {
            case CREDENTIALS -> provider.inquiries().map(this::credentials).orElse(NO_INQUIRIES);
            case UNKNOWN_ORDER -> provider.inquiries().isEmpty() ? NO_INQUIRIES : payments.unknownOrder();
            case CHECKOUT -> payments.checkout();
            case PAY -> withCheckout(payments::pay);
            case CONFIRM ->
                provider.confirmations().isEmpty()
                        ? Result.notApplicable("this gateway needs no confirmation")
                        : payments.confirm();
            case INQUIRY -> provider.inquiries().isEmpty() ? NO_INQUIRIES : withCharge(payments::inquiry);
            case NOTICE -> withNotices(() -> withCharge(payments::notice));
            case DECLINE -> withNewCheckout(payments::decline);
            case PARTIAL_REFUND -> withRefunds(() -> withCharge(refunds::refundPart));
            case FULL_REFUND -> withRefunds(() -> withCharge(refunds::refundRest));
            case REFUND_NOTICE -> withNotices(() -> withRefunds(refunds::notice));
            case CANCEL ->
                provider.cancellations()
                        .map(ability -> withNewCheckout(payment -> payments.cancel(ability, payment)))
                        .orElse(Result.notApplicable("the plugin cancels no checkouts"));
            case SAVE_CARD -> withCheckout(cards::save);
            case CHARGE_CARD -> cards.charge();
            case DELETE_CARD -> cards.delete();
            case REPORT ->
                provider.reports()
                        .map(ability -> withCharge(charge -> refunds.report(ability, charge)))
                        .orElse(Result.notApplicable("the plugin reads no reports"));
            case HOLD -> holds.hold();
            case CAPTURE -> holds.capture();
            case RELEASE -> holds.release();
        };
    }

    private Result credentials(Inquiries<S> inquiries) {
        Result result = calls.make("checkCredentials", null, inquiries::checkCredentials) instanceof Outcome.Done
                ? Result.held("the gateway accepts them")
                : calls.failure("the check");
        credentialsFail = result.verdict() == Verdict.NOT_TRIED;
        return result;
    }

    private Result withCharge(Function<Fact.Charged, Result> step) {
        return paid.first(Fact.Charged.class).map(step).orElse(Result.notTried("it needs the paid payment"));
    }

    private Result withNotices(Supplier<Result> step) {
        return provider.sendsNotices() ? step.get() : Result.notApplicable("this gateway sends no notices");
    }

    private Result withRefunds(Supplier<Result> step) {
        return provider.refunds().isPresent() ? step.get() : Result.notApplicable("the plugin makes no refunds");
    }

    private Result withCheckout(Supplier<Result> step) {
        return paid.action().isPresent() ? step.get() : Result.notTried("no checkout opens");
    }

    private Result withNewCheckout(Function<TestPayment, Result> step) {
        return withCheckout(() -> {
            TestPayment payment = session.newPayment();
            return session.open(payment).orElseGet(() -> step.apply(payment));
        });
    }
}
