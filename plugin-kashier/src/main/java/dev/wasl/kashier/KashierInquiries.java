package dev.wasl.kashier;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the session, and searches for its orders wherever that may not tell all. A tracked checkout, or one whose answer
 * was lost, has no known session.
 */
final class KashierInquiries implements Inquiries<KashierSettings> {
    private static final String SEARCH = "/v3/payment/orders?search=";

    @Override
    public Outcome<Answer> ask(Account<KashierSettings> account, Question question) {
        Client api = Api.client(account);
        String reference = question.checkout().reference();
        String id = question.checkout().gatewayId();
        Outcome<List<KashierOrder>> own = id == null ? new Outcome.Done<>(List.of()) : session(api, id);
        return own.map(found -> about(reference, found))
                .then(session -> session.stream().anyMatch(it -> it.tellsAll(question.transactionId()))
                        ? new Outcome.Done<>(session)
                        : search(api, reference)
                                .then(orders -> withSessions(api, orders, session.isEmpty() ? null : id))
                                .map(orders -> joined(orders, session)))
                .map(orders -> answer(reference, about(reference, orders)));
    }

    @Override
    public Outcome<?> checkCredentials(Account<KashierSettings> account) {
        return Api.client(account).get(SEARCH + "WASLCREDENTIALCHECK").then(page -> Api.list(page, "data"));
    }

    private static Outcome<List<KashierOrder>> session(Client api, String id) {
        return one(api, Api.SESSIONS + "/" + Form.escape(id) + "/payment", "data", true);
    }

    /** The session or order under this member of the answer; none if Kashier says that there is none. */
    private static Outcome<List<KashierOrder>> one(Client api, String path, String member, boolean isSession) {
        return api.find(path).then(answer -> {
            Optional<Json> found = answer.map(body -> body.get(member));
            return found.stream().allMatch(it -> it.get("merchantOrderId").isValue())
                    ? new Outcome.Done<>(found.stream()
                            .map(it -> new KashierOrder(it, isSession))
                            .toList())
                    : new Outcome.Unknown<>("Kashier's answer has no session or order under " + member);
        });
    }

    /** The search matches parts of references, so a short one can be crowded out. The older lookup is exact. */
    private static Outcome<List<KashierOrder>> search(Client api, String reference) {
        Supplier<Outcome<List<KashierOrder>>> lookUp =
                () -> one(api, "/payments/orders/" + Form.escape(reference), "response", false);
        return api.find(SEARCH + Form.escape(reference))
                .then(page -> page.isEmpty()
                        ? lookUp.get()
                        : Api.list(page.get(), "data").then(rows -> {
                            List<KashierOrder> orders = about(
                                    reference,
                                    rows.stream()
                                            .map(row -> new KashierOrder(row, false))
                                            .toList());
                            return Api.pages(page.get()) <= 1 || orders.stream().anyMatch(KashierOrder::tookMoney)
                                    ? new Outcome.Done<>(orders)
                                    : lookUp.get().map(older -> joined(orders, older));
                        }));
    }

    /** An order may go on reading CAPTURED after a refund. Its session knows better, so without it there is no answer. */
    private static Outcome<List<KashierOrder>> withSessions(
            Client api, List<KashierOrder> orders, @Nullable String alreadyRead) {
        List<String> sessions = orders.stream()
                .filter(KashierOrder::tookMoney)
                .flatMap(order -> order.json().get("sessionId").optionalText().stream())
                .filter(id -> !id.equals(alreadyRead))
                .distinct()
                .toList();
        Outcome<List<KashierOrder>> all = new Outcome.Done<>(orders);
        for (String id : sessions) {
            all = all.then(read -> session(api, id)
                    .then(more -> more.isEmpty()
                            ? new Outcome.Unknown<>("Kashier does not show the session of a paid order")
                            : new Outcome.Done<>(joined(read, more))));
        }
        return all;
    }

    private static List<KashierOrder> about(String reference, List<KashierOrder> orders) {
        return orders.stream()
                .filter(order -> order.json().get("merchantOrderId").is(reference))
                .toList();
    }

    private static List<KashierOrder> joined(List<KashierOrder> orders, List<KashierOrder> more) {
        return Stream.concat(orders.stream(), more.stream()).toList();
    }

    /** One finding, so that a charge and its void are taken in together. */
    private static Answer answer(String reference, List<KashierOrder> orders) {
        List<byte[]> bodies =
                orders.stream().map(order -> Api.redact(order.json())).toList();
        return orders.isEmpty()
                ? Answer.nothing()
                : Answer.of(List.of(Finding.of(List.of(reference), facts(orders))), bodies);
    }

    private static List<Fact> facts(List<KashierOrder> orders) {
        List<String> paid = orders.stream()
                .filter(KashierOrder::tookMoney)
                .map(KashierOrder::id)
                .toList();
        Set<Fact> facts = new LinkedHashSet<>();
        for (KashierOrder order : orders) {
            // A try that cannot be read fails the inquiry, unless it shows no money and another try was paid.
            if (order.isReadable() || paid.isEmpty() || paid.contains(order.id()) || order.showsCapture()) {
                order.facts().forEach(facts::add);
            }
        }
        paid.forEach(id -> facts.remove(new Fact.Pending(id)));
        // A try that is under way outlives its session, whose history does not say which try was declined.
        for (KashierOrder order : orders) {
            if (facts.contains(new Fact.Pending(order.id()))) {
                facts.removeAll(List.of(new Fact.Closed(), new Fact.Declined(order.id())));
            }
        }
        return List.copyOf(facts);
    }
}
