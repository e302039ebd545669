package dev.wasl.server.certify;

import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.HoldStatus;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The steps about holds. Only an inquiry shows that one has ended, since a plugin may say so from its own request. */
final class HoldSteps<S> {
    private final Provider<S> provider;
    private final Session<S> session;
    private final Calls<S> calls;
    private Result first = Result.notApplicable("the plugin takes no holds");
    private @Nullable TestPayment held;

    HoldSteps(Provider<S> provider, Session<S> session, Calls<S> calls) {
        this.provider = provider;
        this.session = session;
        this.calls = calls;
    }

    Result hold() {
        try {
            if (provider.holds().isPresent()) {
                held = session.newHold();
                first = place(held);
            }
        } catch (InvalidField refusal) {
            first = Result.notApplicable("this account takes no such hold: " + refusal.getMessage());
        }
        return first;
    }

    Result capture() {
        TestPayment payment = held;
        if (payment == null || !first.isHeld()) {
            return withoutHold();
        }
        Money part = TestPurchase.partOf(payment.amount());
        if (part.minor() == 0) {
            return Result.notTried("the amount is too small to divide");
        }
        if (!send("capture", payment, part)) {
            return calls.failure("the capture of " + part);
        }
        session.awaitGateway(payment, () -> payment.has(Fact.Charged.class));
        List<Money> charges = payment
                .all(Fact.Charged.class)
                .collect(Collectors.toMap(Fact.Charged::id, Fact.Charged::amount, (earlier, later) -> later))
                .values()
                .stream()
                .toList();
        if (!charges.equals(List.of(part))) {
            return session.failedInquiry()
                    .orElse(Result.differs(part + " was captured, and the plugin reads the charges " + charges));
        }
        boolean restIsHeld = provider.holds().orElseThrow().keepsRest()
                && payment.all(Fact.Authorized.class).allMatch(hold -> hold.status() == HoldStatus.OPEN);
        if (restIsHeld
                && !send("release", payment, part.withMinor(payment.amount().minor() - part.minor()))) {
            return calls.failure("the release of the rest");
        }
        return awaitStatus(
                payment,
                HoldStatus.CAPTURED,
                part + " was charged, and the hold reads as ended; see in the dashboard that the rest is released");
    }

    Result release() {
        if (!first.isHeld()) {
            return withoutHold();
        }
        TestPayment payment = session.newHold();
        Result placed = place(payment);
        if (!placed.isHeld()) {
            return placed;
        }
        return send("release", payment, payment.amount())
                ? awaitStatus(payment, HoldStatus.RELEASED, "the hold reads as released")
                : calls.failure("the release");
    }

    private Result withoutHold() {
        return first.applies() ? Result.notTried("it needs a hold") : first;
    }

    private Result place(TestPayment payment) {
        Optional<Result> unopened = session.open(payment);
        if (unopened.isPresent()) {
            return unopened.get();
        }
        session.awaitUser(payment, true, () -> payment.isDecided() || payment.has(Fact.Authorized.class));
        Optional<Fact.Approved> approval = payment.first(Fact.Approved.class)
                .filter(each -> provider.confirmations().isPresent());
        if (approval.isPresent() && !(session.confirm(payment, approval.get()) instanceof Outcome.Done)) {
            return calls.failure("the confirmation");
        }
        if (payment.has(Fact.Charged.class)) {
            return Result.differs("a hold was asked for, and the money reads as taken");
        }
        return payment.first(Fact.Authorized.class)
                .map(hold -> hold.amount().equals(payment.amount())
                        ? Result.held(hold.amount() + " is held")
                        : Result.differs(
                                payment.amount() + " was asked for, and the plugin reads a hold of " + hold.amount()))
                .or(session::failedInquiry)
                .orElse(Result.notTried("no hold showed; if you did pay, the plugin fails to see it"));
    }

    private boolean send(String call, TestPayment payment, Money amount) {
        Holds<S> holds = provider.holds().orElseThrow();
        Holds.Request request = new Holds.Request(
                session.newId(call.substring(0, 3)),
                payment.first(Fact.Authorized.class).orElseThrow().id(),
                amount,
                payment.amount(),
                payment.key(),
                session.noticeUrl());
        if (calls.make(
                        call,
                        request,
                        with -> call.equals("capture") ? holds.capture(with, request) : holds.release(with, request))
                instanceof Outcome.Done<Inquiries.Answer> answer) {
            payment.learn(answer.value().findings());
            return true;
        }
        return false;
    }

    private Result awaitStatus(TestPayment payment, HoldStatus wanted, String success) {
        if (provider.inquiries().isEmpty()) {
            return Result.notTried("the gateway accepted it, and cannot be asked about the hold");
        }
        return session.awaitGateway(() -> session.ask(payment, payment.question()).stream()
                        .anyMatch(fact -> fact instanceof Fact.Authorized hold && hold.status() == wanted))
                ? Result.held(success)
                : session.failedInquiry()
                        .orElse(Result.differs(
                                "the gateway accepted it, and no inquiry shows the hold as " + EnumNames.of(wanted)));
    }
}
