package dev.wasl.core.write;

import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Writes;
import dev.wasl.core.history.Details;
import dev.wasl.core.history.History;
import dev.wasl.core.history.StreamKey;
import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.rules.Circumstances;
import dev.wasl.core.rules.Command;
import dev.wasl.core.rules.Decision;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.IdempotencyKeysRecord;
import dev.wasl.core.schema.tables.records.PaymentDetailsRecord;
import dev.wasl.core.write.References.Owner;
import dev.wasl.core.write.References.Sourced;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One transaction. It first takes every lock that its inputs need, in the order that all hosts use: signed texts,
 * idempotency keys, notices, references, orders, wallets. Then it decides each input in turn, in memory, and writes
 * each table once. Usual notices take three round trips: to their references, to their orders, and to the commit.
 */
final class Batch {
    private final Pipeline pipeline;
    private final Context context;
    private final Instant now;
    private final Copies copies;
    private final IdempotencyKeys idempotencyKeys;
    private final References references;
    private final LockedOrders orders;
    private final LockedWallets wallets;
    private final NewNotices notices;
    private final ChargeClaims claims;
    private final FollowUps followUps;
    private final Journal journal;
    private final Incidents incidents;
    private final List<PaymentDetailsRecord> details = new ArrayList<>();
    private final Map<String, Details> knownDetails = new HashMap<>();

    Batch(Pipeline pipeline, Context context, List<Input> inputs) {
        this.copies = new Copies(pipeline, context, inputs);
        Needs needs = new Needs(inputs, copies);
        this.pipeline = pipeline;
        this.context = context;
        this.idempotencyKeys = new IdempotencyKeys(pipeline, inputs);
        this.notices = new NewNotices(pipeline, needs.evidence);
        this.claims = new ChargeClaims();
        claims.read(pipeline, needs.findings);
        this.references = new References(pipeline, needs.references, needs.leads);
        references.owners().forEach(owner -> needs.orders.add(owner.order()));
        claims.read(pipeline, references.parked());
        this.orders = new LockedOrders(pipeline, needs.orders, needs.newOrders, context.ids());
        this.wallets = new LockedWallets(
                pipeline,
                Stream.concat(
                        needs.newPayments.stream(),
                        orders.all().stream()
                                .flatMap(order -> order.payments().stream()
                                        .map(payment -> Map.entry(order.merchant(), payment.intent())))));
        pipeline.flush();
        this.now = context.now();
        this.followUps = new FollowUps(context, now);
        this.journal = new Journal(context, now, followUps, wallets);
        this.incidents = new Incidents(pipeline, context, now, journal, followUps);
    }

    Result take(Input input) {
        if (input instanceof Input.Heard heard) {
            return hear(heard);
        }
        if (input instanceof Input.Raised raised) {
            incidents.raise(raised.merchant(), raised.incident());
            return Result.Stored.APPLIED;
        }
        try {
            return answer((Input.Asked) input);
        } catch (Refusal | InvalidField reason) {
            // Only a decision refuses, and it comes before any of its input's effects.
            return new Result.Refused(reason);
        }
    }

    Commit write() {
        incidents.open();
        Writes writes = new Writes();
        copies.write(writes);
        idempotencyKeys.write(writes);
        references.write(writes, now);
        notices.write(writes);
        orders.write(writes);
        writes.insert(PAYMENT_DETAILS, details);
        journal.write(writes);
        followUps.write(writes);
        pipeline.write(writes);
        return new Commit(journal.events(), followUps.jobs());
    }

    private Result.Receipt answer(Input.Asked asked) {
        Optional<IdempotencyKeysRecord> earlier = idempotencyKeys.earlier(asked);
        if (earlier.isPresent()) {
            History history = journal.history(
                    pipeline.sql(),
                    new StreamKey(asked.merchant(), earlier.get().getStream()));
            return new Result.Receipt(
                    history.orderAt(earlier.get().getSequence()),
                    earlier.get().getSubject(),
                    earlier.get().getChanged());
        }
        Result.Receipt receipt =
                asked instanceof Input.Ordered ordered ? obey(ordered) : incidents.close((Input.Closed) asked);
        idempotencyKeys.remember(asked, receipt);
        return receipt;
    }

    private Result.Receipt obey(Input.Ordered ordered) {
        Name name = new Name(ordered.merchant(), ordered.order());
        Decision decision = decide(name, ordered.command());
        if (ordered.command() instanceof Command.Create create) {
            if (!decision.subject().equals(create.intent().id())
                    || decision.events().isEmpty()) {
                return new Result.Receipt(orders.get(name), decision.subject(), false);
            }
            if (ordered.references().stream()
                    .anyMatch(reference -> references.owner(reference).isPresent())) {
                throw new Refusal(Refusal.Code.REFERENCE_TAKEN, "another payment has this gateway_reference");
            }
            details.add(requireNonNull(ordered.details()).toRow(ordered.merchant(), create.intent()));
            knownDetails.put(create.intent().id(), ordered.details());
        }
        record(name, decision, ordered.caller().actor(), null);
        Owner owner = new Owner(name, decision.subject());
        observe(owner, references.link(ordered.references(), owner));
        return new Result.Receipt(
                orders.get(name), decision.subject(), !decision.events().isEmpty());
    }

    private Result.Stored hear(Input.Heard heard) {
        Evidence evidence = heard.evidence();
        if (copies.isDiscarded(evidence)) {
            heard.findings().forEach(finding -> followHints(evidence, finding));
            return Result.Stored.REPEAT;
        }
        boolean first = notices.takeIfNew(evidence);
        String problem = evidence.row().getProblem();
        if (problem != null) {
            if (first) {
                incidents.raise(
                        heard.merchant(), Evidence.unreadable(evidence.row().getAccountId(), evidence.id(), problem));
            }
            return Result.Stored.UNREADABLE;
        }
        boolean parked = false;
        for (Finding finding : heard.findings()) {
            parked |= !place(evidence, finding);
        }
        if (parked) {
            return Result.Stored.PARKED;
        }
        return !first
                ? Result.Stored.REPEAT
                : heard.findings().isEmpty() ? Result.Stored.IGNORED : Result.Stored.APPLIED;
    }

    /** Applies a finding to its payment, or parks it and returns false. */
    private boolean place(Evidence evidence, Finding finding) {
        List<ReferenceKey> keys =
                finding.references().stream().map(evidence::reference).toList();
        Optional<Owner> owner =
                keys.stream().flatMap(key -> references.owner(key).stream()).findFirst();
        if (owner.isPresent()) {
            List<Sourced> all = new ArrayList<>(List.of(new Sourced(evidence.id(), finding)));
            all.addAll(references.link(keys, owner.get()));
            observe(owner.get(), all);
            return true;
        }
        references.park(evidence, finding);
        followUps.watchParked(evidence.row().getMerchant(), evidence.row().getAccountId());
        followHints(evidence, finding);
        return false;
    }

    /** For a finding that is not applied: asks about its hints, or about its lead if it matches no payment. */
    private void followHints(Evidence evidence, Finding finding) {
        Optional<Owner> owner = finding.references().stream()
                .flatMap(reference -> references.owner(evidence.reference(reference)).stream())
                .findFirst();
        if (owner.isPresent()) {
            for (Fact fact : finding.facts()) {
                if (fact instanceof Fact.Hint hint) {
                    inquire(owner.get(), evidence.id(), hint.transactionId());
                }
            }
        } else if (finding.lead() != null) {
            references.owner(evidence.reference(finding.lead())).ifPresent(led -> inquire(led, evidence.id(), null));
        }
    }

    private void inquire(Owner owner, String notice, @Nullable String hinted) {
        Order order = orders.get(owner.order());
        Intent payment = order.payment(owner.payment()).intent();
        String transaction = copies.transaction(notice, hinted);
        if (copies.isDelayed(notice)) {
            followUps.inquireLater(order, payment, transaction);
        } else {
            followUps.inquire(order, payment, transaction);
        }
    }

    /** Findings that meet their payment together are decided together, so that their order of arrival is forgotten. */
    private void observe(Owner owner, List<Sourced> findings) {
        if (findings.isEmpty()) {
            return;
        }
        Order order = orders.get(owner.order());
        Intent payment = order.payment(owner.payment()).intent();
        if (order.payment(owner.payment()).erased()) {
            followUps.eraseBodies(order.merchant(), payment.id());
        }
        List<Fact> facts = new ArrayList<>();
        String cause = findings.get(0).notice();
        for (Sourced sourced : findings) {
            notices.attach(order.merchant(), payment.id(), sourced.notice());
            for (Fact fact : sourced.finding().facts()) {
                if (fact instanceof Fact.Hint hint) {
                    inquire(owner, sourced.notice(), hint.transactionId());
                } else if (!(fact instanceof Fact.Charged charged)) {
                    facts.add(fact);
                } else if (claim(order.merchant(), payment, charged)) {
                    facts.add(fact);
                    cause = sourced.notice();
                }
            }
        }
        record(owner.order(), decide(owner.order(), new Command.Observe(payment.id(), facts)), "gateway", cause);
    }

    private boolean claim(String merchant, Intent payment, Fact.Charged charged) {
        String holder = claims.claim(merchant, payment, charged.id());
        if (!holder.equals(payment.id())) {
            String summary = "Transaction " + charged.id() + " was reported for this payment, but it belongs to "
                    + holder + ". It is booked only there.";
            incidents.raise(
                    merchant,
                    new Incident(
                            Case.Kind.CONFLICTING_NOTICE,
                            payment.id() + "/" + charged.id(),
                            summary,
                            payment.id(),
                            charged.amount(),
                            true));
        }
        return holder.equals(payment.id());
    }

    private Decision decide(Name name, Command command) {
        return Decision.decide(orders.get(name), command, new Circumstances() {
            @Override
            public Instant now() {
                return now;
            }

            @Override
            public String newId(String prefix) {
                return context.ids().next(prefix);
            }

            @Override
            public boolean holdsSurplus() {
                return context.merchants()
                        .get()
                        .merchant(name.merchant())
                        .map(Merchant::holdsSurplus)
                        .orElse(true);
            }

            @Override
            public Checkouts.Customer customerOf(String payment) {
                if (!knownDetails.containsKey(payment)) {
                    knownDetails.putAll(Details.load(pipeline.sql(), List.of(orders.get(name))));
                }
                return knownDetails.getOrDefault(payment, Details.NONE).customer();
            }

            @Override
            public long balance(String wallet, Currency currency) {
                return wallets.balance(new Name(name.merchant(), wallet), currency);
            }
        });
    }

    private void record(Name name, Decision decision, String actor, @Nullable String cause) {
        List<EntriesRecord> posted = new ArrayList<>();
        orders.put(name, journal.append(orders.get(name), decision.events(), actor, cause, posted::add));
        for (EntriesRecord entry : posted) {
            wallets.overdraft(entry).ifPresent(incident -> incidents.raise(name.merchant(), incident));
        }
    }
}
