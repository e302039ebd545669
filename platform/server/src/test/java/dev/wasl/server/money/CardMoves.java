package dev.wasl.server.money;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.CardCharge;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.simulator.Sale;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** The part of a {@link RandomHistory} that charges saved cards, as an impatient app would. */
record CardMoves(RandomHistory history, Shop shop, Random random) {
    static final Set<String> PROVIDERS = Set.of("stripe", "paymob", "paytabs");

    /** What to add to a round price: mostly nothing, and otherwise what the simulators decline. */
    private static final List<Integer> ENDINGS = List.of(0, 0, 0, 0, 0, 51, 43, 65);

    /** Returns the ids of the payments. The request is sometimes sent twice at once, without an idempotency key. */
    List<String> charge(String provider, String customer, long price, Map<String, Object> request) {
        request.put("payment_method", shop.importCard(provider, customer));
        request.put("amount", price + ENDINGS.get(random.nextInt(ENDINGS.size())));
        List<Reply> replies = AtOnce.run(1 + random.nextInt(2), any -> shop.post("/v1/payments", request));
        replies.forEach(reply -> history.ask("charge a card at " + provider, reply));
        return replies.stream()
                .filter(reply -> reply.status() == 202)
                .map(reply -> reply.json().get("id").asText())
                .toList();
    }

    /** By the gateways' books: each debit is one charge that Wasl knows to have succeeded, and none began beside another. */
    void check(Order last, List<Event> events) {
        for (Payment payment : last.payments()) {
            List<Sale> debits = history.salesOf(payment).stream()
                    .filter(sale -> sale.rules().contains(Sale.Rule.SAVED_CARD))
                    .filter(sale -> sale.charge().or(sale::authorization).isPresent())
                    .toList();
            assertThat(debits)
                    .as("the debits of %s", last.cardChargeOf(payment.id()))
                    .hasSize((int) last.cardChargeOf(payment.id()).filter(CardCharge::succeeded).stream()
                            .count());
        }
        Order order = Order.replay(last.merchant(), last.id(), List.of());
        for (Event event : events) {
            if (event instanceof Event.PaymentCreated) {
                assertThat(order.unsettledCardCharge())
                        .as("a card's charge, when another payment began")
                        .isEmpty();
            } else if (event instanceof Event.OfCardCharge changed
                    && changed.cardCharge().status() == OperationState.Status.SENT) {
                assertThat(order.status())
                        .as("the order, when its card was charged")
                        .isEqualTo(Order.Status.OPEN);
            }
            order = order.evolve(event);
        }
    }
}
