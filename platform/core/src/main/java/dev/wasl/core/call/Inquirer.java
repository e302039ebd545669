package dev.wasl.core.call;

import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.merchant.GatewayAccount;
import dev.wasl.core.order.Payment;
import dev.wasl.core.thread.Batcher;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Evidence;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks a gateway about a payment, and commits the answer as evidence, with its facts. */
public final class Inquirer {
    private final GatewayCalls calls;
    private final Writer writer;
    private final Context context;

    public Inquirer(GatewayCalls calls, Writer writer, Context context) {
        this.calls = calls;
        this.writer = writer;
        this.context = context;
    }

    /** An account that is not configured just now may come back with a plugin that can. */
    boolean canAsk(Payment payment) {
        return context.merchants()
                .get()
                .account(payment.intent().account())
                .map(account -> account.provider().inquiries().isPresent())
                .orElse(true);
    }

    /** Asks about every checkout, since one whose answer was lost can be paid too. It is done only if all were. */
    public Outcome<List<Fact>> ask(Payment payment, @Nullable String transaction) {
        return calls.with(payment.intent().account(), account -> {
            List<Fact> facts = new ArrayList<>();
            Outcome<List<Fact>> overall = new Outcome.Done<>(facts);
            for (CheckoutKey checkout : payment.checkouts()) {
                Outcome<List<Fact>> outcome = calls.ask(account, new Inquiries.Question(checkout, transaction))
                        .map(answer -> commit(account, answer));
                if (outcome instanceof Outcome.Done<List<Fact>> done) {
                    facts.addAll(done.value());
                } else {
                    overall = outcome;
                }
            }
            return overall;
        });
    }

    /** Tells a person that the gateway cannot be asked. All of an account's failures are one case. */
    void report(String merchant, Payment payment, Outcome<?> failure) {
        String summary = "Wasl cannot ask " + payment.intent().provider() + " about its payments, starting with "
                + payment.id() + ": " + GatewayCalls.reasonOf(failure);
        Batcher.await(writer.raise(
                merchant,
                new Incident(
                        Case.Kind.INQUIRY_FAILED,
                        Integer.toString(payment.intent().account()),
                        summary,
                        payment.id(),
                        null,
                        false)));
    }

    /** A hint in an answer is dropped: it would only bring the same answer again, for ever. */
    private List<Fact> commit(GatewayAccount<?> account, Inquiries.Answer answer) {
        List<Finding> findings = answer.findings().stream()
                .map(finding -> Finding.of(
                        finding.references(),
                        finding.facts().stream()
                                .filter(fact -> !(fact instanceof Fact.Hint))
                                .toList()))
                .toList();
        if (!findings.isEmpty()) {
            Notice words = new Notice(Map.of(), "", answer.evidence(), context.now());
            Batcher.await(writer.hear(
                    Evidence.of(account, Evidence.Source.INQUIRY, words, null, null, context.ids()), findings));
        }
        return findings.stream().flatMap(finding -> finding.facts().stream()).toList();
    }
}
