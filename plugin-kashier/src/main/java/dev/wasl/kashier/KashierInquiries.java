package dev.wasl.kashier;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import java.util.StringJoiner;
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
        Api api = new Api(account);
        CheckoutKey checkout = question.checkout();
        return session(api, checkout.gatewayId())
                .map(found -> about(checkout.reference(), found))
                .then(session ->
                        session.stream().anyMatch(it -> new KashierOrder(it).tellsAll(question.transactionId()))
                                ? new Outcome.Done<>(session)
                                : search(api, checkout).map(orders -> joined(orders, session)))
                .map(orders -> answer(checkout.reference(), about(checkout.reference(), orders)));
    }

    @Override
    public Outcome<?> checkCredentials(Account<KashierSettings> account) {
        return new Api(account).find(SEARCH + "WASLCREDENTIALCHECK");
    }

    private static Outcome<List<Json>> session(Api api, @Nullable String id) {
        if (id == null) {
            return new Outcome.Done<>(List.of());
        }
        return api.find(Api.SESSIONS + "/" + Form.escape(id) + "/payment")
                .map(answer -> answer.isPresent() ? List.of(answer.get("data")) : List.of());
    }

    /** The search matches parts of references, so a short one can be crowded out. The older lookup is exact. */
    private static Outcome<List<Json>> search(Api api, CheckoutKey checkout) {
        String reference = checkout.reference();
        return api.find(SEARCH + Form.escape(reference)).then(page -> {
            List<Json> orders = about(reference, page.get("data").list());
            if (orders.stream().map(KashierOrder::new).anyMatch(KashierOrder::tookMoney)) {
                return withSessions(api, orders, checkout.gatewayId());
            }
            return page.get("data").isPresent() && Api.pages(page) <= 1
                    ? new Outcome.Done<>(orders)
                    : api.find("/payments/orders/" + Form.escape(reference))
                            .map(older -> joined(orders, List.of(older.get("response"))));
        });
    }

    /** An order may go on reading CAPTURED after a refund. Its session knows better. */
    private static Outcome<List<Json>> withSessions(Api api, List<Json> orders, @Nullable String alreadyRead) {
        List<String> sessions = orders.stream()
                .filter(order -> new KashierOrder(order).tookMoney())
                .flatMap(order -> order.get("sessionId").optionalText().stream())
                .filter(id -> !id.equals(alreadyRead))
                .distinct()
                .toList();
        Outcome<List<Json>> all = new Outcome.Done<>(orders);
        for (String id : sessions) {
            all = all.then(read -> session(api, id).map(more -> joined(read, more)));
        }
        return all;
    }

    private static List<Json> about(String reference, List<Json> orders) {
        return orders.stream()
                .filter(order -> order.get("merchantOrderId").is(reference))
                .toList();
    }

    private static List<Json> joined(List<Json> orders, List<Json> more) {
        return Stream.concat(orders.stream(), more.stream()).toList();
    }

    /** One finding, so that a charge and its void are taken in together. */
    private static Answer answer(String reference, List<Json> orders) {
        Stream<Fact> facts = orders.stream().map(KashierOrder::new).flatMap(KashierOrder::facts);
        Finding finding = Finding.of(List.of(reference), facts.distinct().toList());
        StringJoiner evidence = new StringJoiner(",", "[", "]");
        orders.forEach(order -> evidence.add(new String(Api.redact(order), UTF_8)));
        return orders.isEmpty()
                ? Answer.nothing()
                : new Answer(List.of(finding), evidence.toString().getBytes(UTF_8));
    }
}
