package dev.wasl.kashier;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Form;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the session. A tracked checkout, or one whose answer was lost, has no known session and is searched for. */
final class KashierInquiries implements Inquiries<KashierSettings> {
    private static final String SEARCH = "/v3/payment/orders?search=";

    @Override
    public Outcome<Answer> ask(Account<KashierSettings> account, Question question) {
        CheckoutKey checkout = question.checkout();
        return session(account, checkout.gatewayId())
                .then(session ->
                        session.isEmpty() ? search(account, checkout.reference()) : new Outcome.Done<>(session))
                .map(KashierInquiries::answer);
    }

    @Override
    public Outcome<?> checkCredentials(Account<KashierSettings> account) {
        return Api.find(account, SEARCH + "WASLCREDENTIALCHECK");
    }

    private static Outcome<List<KashierOrder>> session(Account<KashierSettings> account, @Nullable String id) {
        return id == null
                ? new Outcome.Done<>(List.of())
                : lookUp(account, Api.SESSIONS + "/" + Form.escape(id) + "/payment", "data");
    }

    /** The search matches parts of references, so a short one can be crowded out. The older lookup is exact. */
    private static Outcome<List<KashierOrder>> search(Account<KashierSettings> account, String reference) {
        return Api.find(account, SEARCH + Form.escape(reference)).then(page -> {
            List<KashierOrder> orders = page.stream()
                    .flatMap(found -> found.get("data").list().stream())
                    .filter(order -> order.get("merchantOrderId").optionalText().equals(Optional.of(reference)))
                    .map(KashierOrder::new)
                    .toList();
            Optional<KashierOrder> paid =
                    orders.stream().filter(KashierOrder::tookMoney).findFirst();
            if (paid.isPresent()) {
                // An order may go on reading CAPTURED after a refund. Its session knows better.
                return joined(
                        orders,
                        session(
                                account,
                                paid.get()
                                        .json()
                                        .get("sessionId")
                                        .optionalText()
                                        .orElse(null)));
            }
            return page.filter(found -> !KashierReports.hasPageAfter(found, 1)).isPresent()
                    ? new Outcome.Done<>(orders)
                    : joined(orders, lookUp(account, "/payments/orders/" + Form.escape(reference), "response"));
        });
    }

    private static Outcome<List<KashierOrder>> lookUp(Account<KashierSettings> account, String path, String member) {
        return Api.find(account, path)
                .map(found -> found.stream()
                        .map(answer -> new KashierOrder(answer.get(member)))
                        .toList());
    }

    private static Outcome<List<KashierOrder>> joined(List<KashierOrder> known, Outcome<List<KashierOrder>> more) {
        return more.map(orders -> Stream.concat(known.stream(), orders.stream()).toList());
    }

    /** One finding for a reference, so that a charge and its void are taken in together. */
    private static Answer answer(List<KashierOrder> orders) {
        Map<String, List<Fact>> facts = new LinkedHashMap<>();
        StringJoiner evidence = new StringJoiner(",", "[", "]");
        for (KashierOrder order : orders) {
            facts.computeIfAbsent(order.reference(), any -> new ArrayList<>()).addAll(order.facts());
            evidence.add(new String(Api.redact(order.json()), UTF_8));
        }
        List<Finding> findings = facts.entrySet().stream()
                .map(each -> Finding.of(
                        List.of(each.getKey()),
                        each.getValue().stream().distinct().toList()))
                .toList();
        return new Answer(findings, evidence.toString().getBytes(UTF_8));
    }
}
