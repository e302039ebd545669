package dev.wasl.bench.faults;

import dev.wasl.bench.lab.Merchant;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The merchant's app. It makes, doubles, cancels and refunds payments, and remembers all that it was told. */
final class ShopApp {
    private static final int DOUBLED_PERCENT = 8;
    private static final int CANCELLED_PERCENT = 4;
    private static final int TOP_UP_PERCENT = 10;
    private static final int ONE_REFUND_IN = 8;

    final Set<String> payments = ConcurrentHashMap.newKeySet();
    final Set<String> refunds = ConcurrentHashMap.newKeySet();
    final Set<String> events = ConcurrentHashMap.newKeySet();

    /** The amount, by payment. */
    final Map<String, Long> refundsAsked = new ConcurrentHashMap<>();

    /** The ids of each order's {@code payment.paid} events. */
    final Map<String, Set<String>> fulfilments = new ConcurrentHashMap<>();

    private final Merchant merchant;
    private final List<String> providers;
    private final Balancer hosts;
    private final Crowd clerks;

    ShopApp(Merchant merchant, List<String> providers, Balancer hosts, Crowd clerks) {
        this.merchant = merchant;
        this.providers = providers;
        this.hosts = hosts;
        this.clerks = clerks;
    }

    void sell(int number, Random random) {
        int provider = random.nextInt(providers.size());
        String wallet = random.nextInt(100) < TOP_UP_PERCENT ? "wallet-" + random.nextInt(20) : null;
        Function<Integer, Optional<String>> payAt = choice -> create(
                merchant.payment(
                        providers.get(choice % providers.size()),
                        "order-" + number,
                        3_000 + number % 500 * 30L,
                        number,
                        "wallet",
                        wallet),
                number + "-" + choice);
        String payment = payAt.apply(provider).orElseThrow();
        payments.add(payment);
        int fate = random.nextInt(100);
        if (fate < DOUBLED_PERCENT) {
            payAt.apply(provider + 1).ifPresent(payments::add);
        } else if (fate < DOUBLED_PERCENT + CANCELLED_PERCENT) {
            create(merchant.post("/v1/payments/" + payment + "/cancel", Map.of()), "cancel");
        }
    }

    /** A third is refunded, so that the gateway would not refuse the same refund if it came twice. */
    void receive(byte[] body) {
        Json event = Json.parse(body);
        if (events.add(event.get("id").text()) && event.get("type").text().equals("payment.paid")) {
            String order = event.get("data.order").text();
            fulfilments
                    .computeIfAbsent(order, any -> ConcurrentHashMap.newKeySet())
                    .add(event.get("id").text());
            if (order.hashCode() % ONE_REFUND_IN == 0) {
                String payment = event.get("data.id").text();
                long amount = event.get("data.amount").integer() / 3;
                refundsAsked.put(payment, amount);
                Http.Request refund = merchant.post("/v1/payments/" + payment + "/refunds", Map.of("amount", amount));
                clerks.add(() -> refunds.add(create(refund, "refund").orElseThrow()));
            }
        }
    }

    int unfinished() {
        return clerks.unfinished();
    }

    /** The id in the answer; none if the order was paid first. */
    private Optional<String> create(Http.Request request, String key) {
        Http.Response answer = hosts.send(request.header("idempotency-key", key));
        if (answer.status() / 100 != 2 && answer.status() != 409) {
            throw new IllegalStateException(request + " got " + answer.status() + " " + answer.text());
        }
        return answer.status() == 409
                ? Optional.empty()
                : Optional.of(answer.json().get("id").text());
    }
}
