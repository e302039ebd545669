package dev.wasl.core.gateways;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.CaseCommands;
import dev.wasl.core.domain.ChargeKey;
import dev.wasl.core.domain.Hold;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.store.NoticeWrite;
import dev.wasl.core.store.RawNotice;
import dev.wasl.core.store.Writer;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a gateway about a payment, and commits the answer as evidence, with its facts. */
public record Inquirer(GatewayCalls calls, Writer writer, Environment environment) {

    /** An account that is not configured just now may come back with a plugin that can. */
    boolean canAsk(Payment payment) {
        return environment
                .account(payment.spec().account())
                .map(account -> account.provider().inquiries().isPresent())
                .orElse(true);
    }

    /** The longest that the payment's plugin lets it go unasked at this age. */
    Optional<Duration> pollInterval(Payment payment, Duration age) {
        return environment.account(payment.spec().account()).flatMap(account -> account.pollInterval(age));
    }

    /**
     * Asks how a payment stands. An answer that does not show a charge which Wasl has booked is no answer: it says
     * nothing of that charge's refunds either. Nor is one that shows nothing of a payment with an open hold.
     */
    public Outcome<List<Finding>> ask(Order order, PaymentId payment, @Nullable String transaction) {
        Outcome<List<Finding>> outcome = fetch(order, payment, transaction).then(findings -> {
            boolean ofBookedCharge = transaction != null
                    && order.charge(new ChargeKey(payment, transaction)).isPresent();
            boolean shown = ofBookedCharge
                    ? charge(findings, transaction).isPresent()
                    : !findings.isEmpty()
                            || (order.chargesOf(payment).isEmpty()
                                    && order.holds().of(payment).stream().noneMatch(Hold::isOpen));
            return shown ? new Outcome.Done<>(findings) : new Outcome.Unknown<>("its answer does not show the charge");
        });
        if (outcome instanceof Outcome.Done
                && order.cases(Case.Kind.INQUIRY_FAILED, payment).stream().anyMatch(Case::isOpen)) {
            writer.commit(order, new CaseCommands.SettleFailedInquiry(payment));
        }
        return outcome;
    }

    /** Asks once for each hint, and is done only if all were. A hint may be anyone's, so one that is refused is left out. */
    Outcome<List<Finding>> askWithHints(Order order, PaymentId payment, List<String> hints) {
        return hints.stream()
                .map(hint -> ask(order, payment, hint))
                .filter(outcome -> !(outcome instanceof Outcome.Refused))
                .reduce((first, second) -> first.then(some -> second.map(
                        more -> Stream.concat(some.stream(), more.stream()).toList())))
                .orElseGet(() -> ask(order, payment, null));
    }

    /**
     * Whatever the gateway has, which may be nothing. It asks about every checkout, since one whose answer was lost can
     * be paid too, and is done only if all were.
     */
    public Outcome<List<Finding>> fetch(Order order, PaymentId payment, @Nullable String transaction) {
        List<Fact.Charged> booked = order.chargesOf(payment).stream()
                .map(charge -> new Fact.Charged(
                        charge.key().id(), charge.amount(), charge.at(), charge.method(), charge.lastFour()))
                .toList();
        return calls.with(order.payment(payment).spec().account(), account -> {
            List<Finding> findings = new ArrayList<>();
            Outcome<List<Finding>> overall = new Outcome.Done<>(findings);
            for (CheckoutKey checkout : order.payment(payment).checkouts()) {
                Outcome<List<Finding>> outcome = calls.ask(
                        account,
                        new Inquiries.Question(
                                checkout,
                                transaction,
                                booked,
                                order.payment(payment).spec().terms().amount()),
                        answer -> commit(account, answer));
                if (outcome instanceof Outcome.Done<List<Finding>> done) {
                    findings.addAll(done.value());
                } else {
                    overall = outcome;
                }
            }
            return overall;
        });
    }

    public static Optional<Fact.Charged> charge(List<Finding> findings, @Nullable String id) {
        return facts(findings, Fact.Charged.class)
                .filter(charged -> charged.id().equals(id))
                .findFirst();
    }

    static <F extends Fact> Stream<F> facts(List<Finding> findings, Class<F> type) {
        return findings.stream()
                .flatMap(finding -> finding.facts().stream())
                .filter(type::isInstance)
                .map(type::cast);
    }

    /** Opens the payment's case, which its next answer closes. */
    public void report(Order order, PaymentId payment, Outcome<?> failure) {
        writer.commit(order, new CaseCommands.ReportFailedInquiry(payment, GatewayCalls.reasonOf(failure)));
    }

    List<Finding> commit(GatewayAccount<?> account, Inquiries.Answer answer) {
        NoticeWrite write = writeOf(account, answer);
        if (write == null) {
            return List.of();
        }
        Batcher.await(writer.submit(write));
        return write.findings();
    }

    /** Null if it has no findings. A hint in an answer is dropped: it would only bring the same answer again, for ever. */
    @Nullable
    NoticeWrite writeOf(GatewayAccount<?> account, Inquiries.Answer answer) {
        if (answer.findings().isEmpty()) {
            return null;
        }
        List<Finding> findings = answer.findings().stream()
                .map(finding -> Finding.of(
                        finding.references(),
                        finding.facts().stream()
                                .filter(fact -> !(fact instanceof Fact.Hint))
                                .toList()))
                .toList();
        Notice words = new Notice(Map.of(), "", answer.evidence(), environment.now());
        return new NoticeWrite(
                RawNotice.of(account, RawNotice.Source.INQUIRY, words, null, null, environment.ids()), findings, null);
    }
}
