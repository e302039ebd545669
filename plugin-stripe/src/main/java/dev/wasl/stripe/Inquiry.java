package dev.wasl.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The requests that answer one question, and what they have found so far. */
final class Inquiry {
    private static final Outcome<Boolean> DONE = new Outcome.Done<>(true);
    private static final int MOST_PAGES = 20;

    private final Api api;
    private final List<Finding> findings = new ArrayList<>();
    private final StringJoiner evidence = new StringJoiner(",", "[", "]").setEmptyValue("");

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
                .map(done -> new Inquiries.Answer(
                        List.copyOf(findings), evidence.toString().getBytes(UTF_8)));
    }

    private Outcome<Boolean> about(String id) {
        return Resources.isIntent(id)
                ? fetchIntent(
                        id, intent -> report(Resources.references(intent), Resources.intent(intent, null), intent))
                : read(
                        api.get(Api.pathOf(id), Map.of(), "payment_intent", "payment_intent.latest_charge.refunds"),
                        this::session);
    }

    private boolean isAnotherIntent(String id) {
        return Resources.isIntent(id)
                && findings.stream().noneMatch(finding -> finding.references().contains(id));
    }

    private Outcome<Boolean> session(Json session) {
        List<String> references = Resources.references(session);
        List<Fact> facts = new ArrayList<>(Resources.session(session, null));
        Json link = session.get("payment_intent");
        if (!link.isPresent() || isCharged(facts)) {
            return report(references, facts, link);
        }
        // An unpaid session reads the same whether its payment is under way or has failed.
        Function<Json, Outcome<Boolean>> withIntent = intent -> {
            facts.addAll(Resources.intent(intent, null));
            if (session.get("status").is("complete") && intent.get("status").is("requires_payment_method")) {
                facts.add(new Fact.Declined(intent.get("id").text()));
            }
            return report(references, facts.stream().distinct().toList(), intent);
        };
        return link.isObject() ? withIntent.apply(link) : fetchIntent(link.text(), withIntent);
    }

    private Outcome<Boolean> fetchIntent(String id, Function<Json, Outcome<Boolean>> next) {
        return read(api.get(Api.pathOf(id), Map.of(), "latest_charge.refunds"), next);
    }

    private Outcome<Boolean> report(List<String> references, List<Fact> known, Json intent) {
        List<Fact> facts = new ArrayList<>(known);
        return (isCharged(known) ? addReturns(intent, facts) : DONE)
                .map(done -> findings.add(Finding.of(references, facts)));
    }

    private Outcome<Boolean> addReturns(Json intent, List<Fact> facts) {
        String id = Resources.id(intent).orElseThrow();
        Json charge = intent.get("latest_charge");
        Consumer<Json> refund = each -> facts.add(Resources.refund(each, id));
        // Only the list itself will do: amount_refunded is zero again once a refund has failed.
        Outcome<Boolean> refunds = charge.get("refunds").isObject()
                ? take(charge.get("refunds"), "/v1/refunds", id, refund, 1)
                : list("/v1/refunds", id, null, refund, 1);
        return refunds.then(done -> charge.get("disputed").is("false")
                ? DONE
                : list("/v1/disputes", id, null, each -> facts.add(Resources.dispute(each, id)), 1));
    }

    private Outcome<Boolean> list(String path, String intent, @Nullable String after, Consumer<Json> item, int number) {
        if (number > MOST_PAGES) {
            throw new Malformed(path + " has more than " + MOST_PAGES + " pages for one payment");
        }
        return read(
                api.get(path, Json.object("payment_intent", intent, "limit", 100, "starting_after", after)),
                page -> take(page, path, intent, item, number));
    }

    private Outcome<Boolean> take(Json page, String path, String intent, Consumer<Json> item, int number) {
        page.get("data").list().forEach(item);
        String next = Api.next(page);
        return next == null ? DONE : list(path, intent, next, item, number + 1);
    }

    /** What Stripe does not have adds nothing. */
    private Outcome<Boolean> read(Http.Response response, Function<Json, Outcome<Boolean>> next) {
        return response.status() == 404
                ? DONE
                : Api.outcome(response).then(json -> {
                    evidence.add(new String(json.without("client_secret"), UTF_8));
                    return next.apply(json);
                });
    }

    private static boolean isCharged(List<Fact> facts) {
        return facts.stream().anyMatch(Fact.Charged.class::isInstance);
    }
}
