package dev.wasl.stripe;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The requests that answer one question, and what they have found so far. */
final class Inquiry {
    private static final Outcome<Boolean> DONE = new Outcome.Done<>(true);
    private static final int MAX_PAGES = 20;

    private final Api api;
    private final List<Finding> findings = new ArrayList<>();
    private final List<byte[]> bodies = new ArrayList<>();

    Inquiry(Api api) {
        this.api = api;
    }

    Outcome<Inquiries.Answer> answer(Inquiries.Question question) {
        return Api.idOf(question.checkout())
                .map(this::about)
                .orElse(DONE)
                .then(done -> Optional.ofNullable(question.transactionId())
                        .filter(this::isAnotherIntent)
                        .map(this::about)
                        .orElse(DONE))
                .then(done -> question.checkout().savedCard()
                        ? search(question.checkout().reference())
                        : DONE)
                .map(done -> bodies.isEmpty()
                        ? Inquiries.Answer.nothing()
                        : Inquiries.Answer.of(List.copyOf(findings), bodies));
    }

    /** An object that Stripe says it does not have adds nothing. */
    private Outcome<Boolean> about(String id) {
        Http.Response response = fetch(id);
        if (Api.isMissing(response)) {
            return DONE;
        }
        return resource(id, response)
                .then(found -> Resources.isIntent(id)
                        ? report(Resources.references(found), Resources.intent(found, null), found)
                        : session(found));
    }

    /** A saved card's charge is known by its reference alone. The search lags, so what it finds is read afresh. */
    private Outcome<Boolean> search(String reference) {
        if (findings.stream().anyMatch(finding -> finding.references().contains(reference))) {
            return DONE;
        }
        String query = "metadata['" + Resources.REFERENCE_KEY + "']:'" + reference + "'";
        return Api.outcome(api.get("/v1/payment_intents/search", Map.of("query", query)))
                .then(Api::page)
                .then(page -> {
                    Outcome<Boolean> outcome = DONE;
                    for (Json intent : page.get("data").list()) {
                        outcome = outcome.then(done -> about(intent.get("id").text()));
                    }
                    return outcome;
                });
    }

    private boolean isAnotherIntent(String id) {
        return Resources.isIntent(id)
                && findings.stream().noneMatch(finding -> finding.references().contains(id));
    }

    private Outcome<Boolean> session(Json session) {
        List<String> references = Resources.references(session);
        List<Fact> facts = Resources.session(session, null);
        Json link = session.get("payment_intent");
        if (!link.get("status").isPresent() && (!link.isPresent() || has(facts, Fact.Charged.class))) {
            return report(references, facts, link);
        }
        Outcome<Json> intent = link.isObject() ? new Outcome.Done<>(link) : resource(link.text(), fetch(link.text()));
        return intent.then(found -> report(references, facts(session, found), found));
    }

    /**
     * The PaymentIntent knows best. A session reads the same whether its payment is under way or has failed, and its
     * total is not lowered by a partial capture.
     */
    private static List<Fact> facts(Json session, Json intent) {
        List<Fact> facts = new ArrayList<>(Resources.intent(intent, null));
        if (facts.isEmpty() && session.get("status").is("complete")) {
            return intent.get("status").is("requires_payment_method")
                    ? List.of(new Fact.Declined(intent.get("id").text()))
                    : Resources.session(session, null);
        }
        if (session.get("status").is("expired") && !has(facts, Fact.Pending.class) && !has(facts, Fact.Closed.class)) {
            facts.add(new Fact.Closed());
        }
        return facts;
    }

    private Outcome<Boolean> report(List<String> references, List<Fact> known, Json intent) {
        List<Fact> facts = new ArrayList<>(known);
        return (has(known, Fact.Charged.class) ? addReturns(intent, facts) : DONE)
                .map(done -> findings.add(Finding.of(references, facts)));
    }

    private Outcome<Boolean> addReturns(Json intent, List<Fact> facts) {
        String id = Resources.id(intent).orElseThrow();
        return refunds(intent, id)
                .then(refunds -> {
                    Releases.without(refunds, intent).forEach(each -> facts.add(Resources.refund(each, id)));
                    return intent.get("latest_charge.disputed").is("false")
                            ? new Outcome.Done<>(List.<Json>of())
                            : list("/v1/disputes", id, null);
                })
                .map(disputes -> facts.addAll(disputes.stream()
                        .map(each -> Resources.dispute(each, id))
                        .toList()));
    }

    /** Only the list itself will do: amount_refunded is zero again once a refund has failed. */
    private Outcome<List<Json>> refunds(Json intent, String id) {
        Json embedded = intent.get("latest_charge.refunds");
        return list("/v1/refunds", id, embedded.get("data").isPresent() ? embedded : null)
                .then(refunds -> refunds.stream().anyMatch(each -> Releases.matchesUncaptured(each, intent))
                        ? list("/v1/refunds", id, null, "data.balance_transaction")
                        : new Outcome.Done<>(refunds));
    }

    /** Every page, or no answer. The charge exists, so here a 404 of any kind is a failure. */
    private Outcome<List<Json>> list(String path, String intent, @Nullable Json firstPage, String... expansions) {
        List<Json> items = new ArrayList<>();
        String after = null;
        for (int number = 0; number < MAX_PAGES; number++) {
            Map<String, Object> query = Json.object("payment_intent", intent, "limit", 100, "starting_after", after);
            Outcome<Json> outcome = number == 0 && firstPage != null
                    ? Api.page(firstPage)
                    : read(api.get(path, query, expansions)).then(Api::page);
            if (!(outcome instanceof Outcome.Done<Json> page)) {
                return outcome.map(unused -> items);
            }
            items.addAll(page.value().get("data").list());
            after = Api.next(page.value());
            if (after == null) {
                return new Outcome.Done<>(items);
            }
        }
        return new Outcome.Unknown<>(path + " has more than " + MAX_PAGES + " pages for one payment");
    }

    private Http.Response fetch(String id) {
        return Resources.isIntent(id)
                ? api.get(Api.pathOf(id), Map.of(), "latest_charge.refunds")
                : api.get(Api.pathOf(id), Map.of(), "payment_intent", "payment_intent.latest_charge.refunds");
    }

    private Outcome<Json> resource(String id, Http.Response response) {
        return read(response)
                .then(body -> body.get("id").is(id)
                                && body.get(Resources.isIntent(id) ? "status" : "payment_status")
                                        .isValue()
                        ? new Outcome.Done<>(body)
                        : new Outcome.Unknown<>("the answer is not the object that Stripe was asked for"));
    }

    private Outcome<Json> read(Http.Response response) {
        return Api.outcome(response).map(body -> {
            byte[] compact = body.without();
            bodies.add(Events.redact(compact, true).orElse(compact));
            return body;
        });
    }

    private static boolean has(List<Fact> facts, Class<? extends Fact> kind) {
        return facts.stream().anyMatch(kind::isInstance);
    }
}
