package dev.wasl.paypal;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one checkout's order, and then the refunds and disputes of each capture. Any failed read fails it all. */
final class Inquiry {
    private static final String DISPUTES = "/v1/customer/disputes";

    private final Client client;
    private final Inquiries.Question question;
    private final List<byte[]> evidence = new ArrayList<>();
    private Outcome<?> outcome = new Outcome.Done<>(true);

    Inquiry(Client client, Inquiries.Question question) {
        this.client = client;
        this.question = question;
    }

    Outcome<Inquiries.Answer> ask(Instant now) {
        CheckoutKey key = question.checkout();
        Optional<String> known = Optional.ofNullable(key.tracked() ? key.reference() : key.gatewayId());
        // Orders cannot be found by reference. One that only a hint names must show that it is this checkout's.
        List<Finding> findings = known.or(() -> hinted(Events.ORDER))
                .flatMap(id -> find(Api.ORDERS, id))
                .filter(order ->
                        known.isPresent() || Orders.waslReference(order).equals(Optional.of(key.reference())))
                .map(order -> List.of(ofOrder(order)))
                .orElseGet(this::ofBookedCaptures);
        if (findings.stream().flatMap(finding -> finding.facts().stream()).anyMatch(fact -> awaitsDispute(fact, now))) {
            return new Outcome.TryLater<>(
                    "a reversal waits an hour for its dispute, so that the loss is booked once", null);
        }
        return outcome.map(any -> Inquiries.Answer.of(findings, evidence));
    }

    private boolean awaitsDispute(Fact fact, Instant now) {
        return fact instanceof Fact.Refunded refund
                && hinted(Events.REVERSAL).equals(Optional.of(refund.id()))
                && refund.at() != null
                && now.isBefore(refund.at().plus(Losses.REVERSAL_LEAD));
    }

    private Finding ofOrder(Json order) {
        List<Fact> facts = losses(Orders.payments(order, "captures"), Orders.payments(order, "refunds"));
        // The merchant's own code captures the orders that it makes.
        if (order.get("status").is("APPROVED") && !question.checkout().tracked()) {
            Money amount =
                    Api.money(order.get("purchase_units").requiredList().get(0).get("amount"));
            facts.add(new Fact.Approved(order.get("id").text(), amount));
        }
        return Orders.finding(order, question.booked(), facts);
    }

    /** A capture can outlive its order. */
    private List<Finding> ofBookedCaptures() {
        List<Finding> findings = new ArrayList<>();
        for (Fact.Charged charge : question.booked()) {
            find("/v2/payments/captures", charge.id()).ifPresent(capture -> {
                List<Fact> facts = losses(List.of(capture), List.of());
                facts.add(Orders.attempt(capture, question.booked()));
                findings.add(Finding.of(List.of(capture.get("id").text()), facts));
            });
        }
        return findings;
    }

    private List<Fact> losses(List<Json> captures, List<Json> listed) {
        Map<String, Fact.Refunded> refunds = new LinkedHashMap<>();
        Stream.concat(
                        listed.stream(),
                        hinted(Events.REFUND)
                                .or(() -> hinted(Events.REVERSAL))
                                .flatMap(id -> find("/v2/payments/refunds", id))
                                .stream())
                .map(PayPalRefunds::fact)
                .forEach(refund -> refunds.put(refund.id(), refund));
        return new ArrayList<>(captures.stream()
                .filter(capture -> Orders.attempt(capture, question.booked()) instanceof Fact.Charged)
                .flatMap(capture -> Losses.of(
                        capture, refunds.values(), disputes(capture.get("id").text()))
                        .stream())
                .toList());
    }

    /** An app without the Disputes feature gets 403 for the list, which must not hide its payments. */
    private List<Json> disputes(String capture) {
        Client lenient = client.missingWhen(
                (status, body) -> status == 403 && body.get("name").isPresent());
        Stream<String> listed =
                read(lenient, DISPUTES + "?page_size=50&disputed_transaction_id=" + Form.escape(capture)).stream()
                        .flatMap(page -> page.get("items").list().stream())
                        .map(item -> item.get("dispute_id").text());
        return Stream.concat(listed, hinted(Events.DISPUTE).stream())
                .distinct()
                .flatMap(id -> find(DISPUTES, id).stream())
                .filter(dispute -> Events.disputedCaptures(dispute).contains(capture))
                .toList();
    }

    private Optional<String> hinted(String kind) {
        return Optional.ofNullable(question.transactionId())
                .filter(hint -> hint.matches(kind + "[\\w-]+"))
                .map(hint -> hint.substring(kind.length()));
    }

    private Optional<Json> find(String folder, String id) {
        return read(client, folder + "/" + Form.escape(id));
    }

    private Optional<Json> read(Client reader, String path) {
        Outcome<Optional<Json>> next = outcome.then(any -> reader.find(path));
        outcome = next;
        Optional<Json> body = next instanceof Outcome.Done<Optional<Json>> found ? found.value() : Optional.empty();
        body.map(Orders::withoutTokens).ifPresent(evidence::add);
        return body;
    }
}
