package dev.wasl.core.store;

import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.ApplyFacts;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.Decision;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.store.References.Owner;
import dev.wasl.core.store.References.Sourced;
import dev.wasl.core.support.Message;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Within one transaction, brings each finding to its payment, or parks it until a payment has one of its references. */
public final class NoticeMatcher {
    private final WriteTransaction transaction;
    private final FollowUpJobs followUps;
    private final NoticeCopies copies;
    private final NewNotices notices;
    private final ChargeClaims claims = new ChargeClaims();
    private final References references;

    /** Locks the notices and their references, and adds the orders that those name to the locks. */
    NoticeMatcher(
            WriteTransaction transaction, Pipeline pipeline, Locks locks, NoticeCopies copies, FollowUpJobs followUps) {
        this.transaction = transaction;
        this.followUps = followUps;
        this.copies = copies;
        List<RawNotice> kept = new ArrayList<>();
        List<Map.Entry<ReferenceKey, Finding>> findings = new ArrayList<>();
        Set<ReferenceKey> readOnly = new HashSet<>();
        for (NoticeWrite write : locks.notices) {
            RawNotice notice = write.rawNotice();
            // A discarded copy's references are only read, since locking one would store it.
            boolean discarded = copies.isDiscarded(notice);
            if (!discarded) {
                kept.add(notice);
            }
            for (Finding finding : write.findings()) {
                (discarded ? readOnly : locks.references).addAll(referencesOf(notice, finding));
                findings.add(Map.entry(notice.reference(finding.references().get(0)), finding));
                Optional.ofNullable(finding.lead()).map(notice::reference).ifPresent(readOnly::add);
            }
        }
        this.notices = new NewNotices(pipeline, kept);
        claims.read(pipeline, findings);
        this.references = new References(pipeline, locks.references, readOnly);
        references.owners().forEach(owner -> locks.order(owner.merchant(), owner.order()));
        claims.read(pipeline, references.parked());
    }

    public boolean isLinked(ReferenceKey reference) {
        return references.owner(reference).isPresent();
    }

    /** Gives the references that are free to a payment, and applies the findings that were parked under them. */
    public void link(Order order, PaymentId payment, List<ReferenceKey> keys) {
        Owner owner = new Owner(order.merchant(), order.name(), payment);
        applyFindings(owner, references.link(keys, owner));
    }

    NoticeWrite.Result apply(NoticeWrite write) {
        RawNotice notice = write.rawNotice();
        if (copies.isDiscarded(notice)) {
            write.findings().forEach(finding -> followHints(notice, finding));
            return NoticeWrite.Result.REPEAT;
        }
        boolean first = notices.takeIfNew(notice);
        String problem = notice.row().getProblem();
        if (problem != null) {
            if (first) {
                transaction.openCase(
                        write.merchant(), RawNotice.unreadable(notice.row().getAccountId(), notice.id(), problem));
            }
            return NoticeWrite.Result.UNREADABLE;
        }
        boolean parked = false;
        for (Finding finding : write.findings()) {
            parked |= !match(notice, finding);
        }
        if (parked) {
            return NoticeWrite.Result.PARKED;
        }
        return !first
                ? NoticeWrite.Result.REPEAT
                : write.findings().isEmpty() ? NoticeWrite.Result.IGNORED : NoticeWrite.Result.APPLIED;
    }

    void write(Writes writes) {
        references.write(writes, transaction.now());
        notices.write(writes);
        copies.write(writes);
    }

    /** Applies a finding to its payment, or parks it and returns false. */
    private boolean match(RawNotice notice, Finding finding) {
        Optional<Owner> owner = ownerOf(notice, finding);
        if (owner.isPresent()) {
            List<Sourced> all = new ArrayList<>(List.of(new Sourced(notice.id(), finding)));
            all.addAll(references.link(referencesOf(notice, finding), owner.get()));
            applyFindings(owner.get(), all);
            return true;
        }
        references.park(notice, finding);
        followUps.reportParked(notice.row().getMerchant(), notice.row().getAccountId());
        followHints(notice, finding);
        return false;
    }

    /** Findings that meet their payment together are decided together, so their order of arrival does not count. */
    private void applyFindings(Owner owner, List<Sourced> findings) {
        if (findings.isEmpty()) {
            return;
        }
        Payment payment = transaction.order(owner.merchant(), owner.order()).payment(owner.payment());
        if (payment.erased()) {
            followUps.eraseBodies(owner.merchant(), payment.id());
        }
        List<Fact> facts = new ArrayList<>();
        String cause = findings.get(0).notice();
        for (Sourced sourced : findings) {
            notices.attach(owner.merchant(), payment.id().value(), sourced.notice());
            inquireAboutHints(owner, sourced.notice(), sourced.finding());
            for (Fact fact : sourced.finding().facts()) {
                if (!(fact instanceof Fact.Charged charged)) {
                    facts.add(fact);
                } else if (claim(owner.merchant(), payment.spec(), charged)) {
                    facts.add(fact);
                    cause = sourced.notice();
                }
            }
        }
        Decision decision = transaction.decide(owner.merchant(), owner.order(), new ApplyFacts(payment.id(), facts));
        transaction.record(owner.merchant(), owner.order(), decision, "gateway", cause);
    }

    /** For a finding that is not applied: asks about its hints, or about its lead if it matches no payment. */
    private void followHints(RawNotice notice, Finding finding) {
        ownerOf(notice, finding)
                .ifPresentOrElse(
                        owner -> inquireAboutHints(owner, notice.id(), finding),
                        () -> Optional.ofNullable(finding.lead())
                                .map(notice::reference)
                                .flatMap(references::owner)
                                .ifPresent(lead -> inquire(lead, notice.id(), null)));
    }

    private void inquireAboutHints(Owner owner, String notice, Finding finding) {
        for (Fact fact : finding.facts()) {
            if (fact instanceof Fact.Hint hint) {
                inquire(owner, notice, hint.transactionId());
            }
        }
    }

    private void inquire(Owner owner, String notice, @Nullable String hinted) {
        followUps.inquire(
                transaction.order(owner.merchant(), owner.order()),
                owner.payment(),
                copies.transaction(notice, hinted),
                copies.isDelayed(notice) ? NoticeCopies.INQUIRY_DELAY : Duration.ZERO);
    }

    private boolean claim(String merchant, PaymentSpec payment, Fact.Charged charged) {
        PaymentId holder = claims.claim(merchant, payment, charged.id());
        if (!holder.equals(payment.id())) {
            Message summary = Message.of(
                    "conflicting_notice",
                    "Transaction {0} was reported for this payment, but it belongs to {1}. It is booked only there.",
                    charged.id(),
                    holder);
            transaction.openCase(
                    merchant,
                    new NewCase(
                            Case.Kind.CONFLICTING_NOTICE,
                            payment.id() + "/" + charged.id(),
                            summary,
                            payment.id(),
                            charged.amount(),
                            true));
        }
        return holder.equals(payment.id());
    }

    private Optional<Owner> ownerOf(RawNotice notice, Finding finding) {
        return referencesOf(notice, finding).stream()
                .flatMap(key -> references.owner(key).stream())
                .findFirst();
    }

    private static List<ReferenceKey> referencesOf(RawNotice notice, Finding finding) {
        return finding.references().stream().map(notice::reference).toList();
    }
}
