package dev.wasl.bench.faults;

import dev.wasl.bench.lab.Gateway;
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

/** The merchant's app. It makes, doubles, captures, cancels and refunds payments, charges saved cards, and remembers all that it was told. */
final class ShopApp {
    private static final int DOUBLED_PERCENT = 8;
    private static final int CANCELLED_PERCENT = 4;
    private static final int TOP_UP_PERCENT = 10;
    private static final int ONE_REFUND_IN = 8;
    private static final int IN_DOLLARS_PERCENT = 15;
    private static final int HELD_PERCENT = 20;
    private static final int ON_SAVED_CARD_PERCENT = 15;

    private static final List<String> SAVING = List.of("stripe", "paymob", "paytabs");

    /** PayPal takes no Egyptian pounds, and waits for Wasl's confirmation. */
    private static final List<String> IN_DOLLARS = List.of("paypal", "stripe");

    private static final List<String> HOLDING = List.of("stripe", "paymob", "paytabs");

    final Set<String> payments = ConcurrentHashMap.newKeySet();
    final Set<String> refunds = ConcurrentHashMap.newKeySet();
    final Set<String> events = ConcurrentHashMap.newKeySet();

    /** The amount, by payment. */
    final Map<String, Long> refundsAsked = new ConcurrentHashMap<>();

    /** The amount of each capture that was accepted, by payment. */
    final Map<String, Long> capturesAsked = new ConcurrentHashMap<>();

    /** The ids of each order's {@code payment.paid} events. */
    final Map<String, Set<String>> fulfilments = new ConcurrentHashMap<>();

    private final Merchant merchant;
    private final List<String> providers;
    private final List<Gateway<?>> saving;
    private final Balancer hosts;
    private final Crowd clerks;

    ShopApp(Merchant merchant, List<String> providers, List<Gateway<?>> gateways, Balancer hosts, Crowd clerks) {
        this.merchant = merchant;
        this.providers = providers;
        this.saving = gateways.stream()
                .filter(gateway -> SAVING.contains(gateway.provider()))
                .toList();
        this.hosts = hosts;
        this.clerks = clerks;
    }

    void sell(int number, Random random) {
        if (random.nextInt(100) < ON_SAVED_CARD_PERCENT) {
            bill(number, random);
            return;
        }
        boolean inDollars = random.nextInt(100) < IN_DOLLARS_PERCENT;
        boolean held = random.nextInt(100) < HELD_PERCENT;
        List<String> offered = inDollars ? IN_DOLLARS : held ? HOLDING : providers;
        int provider = random.nextInt(offered.size());
        String wallet = random.nextInt(100) < TOP_UP_PERCENT ? "wallet-" + random.nextInt(20) : null;
        Function<Integer, Optional<String>> payAt = choice -> create(
                merchant.payment(
                        offered.get(choice % offered.size()),
                        "order-" + number,
                        3_000 + number % 500 * 30L,
                        number,
                        "wallet",
                        wallet,
                        "currency",
                        inDollars ? "USD" : "EGP",
                        "capture",
                        held ? "manual" : null),
                number + "-" + choice);
        String payment = payAt.apply(provider).orElseThrow();
        payments.add(payment);
        int fate = random.nextInt(100);
        if (fate < DOUBLED_PERCENT) {
            payAt.apply(provider + 1).ifPresent(payments::add);
        } else if (fate < DOUBLED_PERCENT + CANCELLED_PERCENT) {
            cancel(payment);
        }
    }

    /** Like a billing run that was started twice, it asks again under another key. One in ten is declined at first. */
    private void bill(int number, Random random) {
        String card = create(merchant.importCard(saving.get(random.nextInt(saving.size())), number), "import")
                .orElseThrow();
        long amount = random.nextInt(10) == 0 ? 3_051 : 3_000;
        charge(card, "order-" + number, amount, number + "-first");
        charge(card, "order-" + number, amount, number + "-again");
    }

    private void charge(String card, String order, long amount, String key) {
        create(merchant.purchase(card, order, amount), key).ifPresent(payments::add);
    }

    /** Whatever the reason, so that a charge which was wrongly called failed shows as a second debit. */
    private void chargeAgain(Json failed) {
        if (failed.get("payment_method").isPresent() && failed.get("provider").is(SAVING.toArray(String[]::new))) {
            clerks.add(() -> charge(
                    failed.get("payment_method").text(),
                    failed.get("order").text(),
                    3_000,
                    "after-" + failed.get("id").text()));
        }
    }

    void receive(byte[] body) {
        Json event = Json.parse(body);
        if (!events.add(event.get("id").text())) {
            return;
        }
        switch (event.get("type").text()) {
            case "payment.paid" -> fulfil(event);
            case "payment.authorized" -> decideOnHold(event.get("data"));
            case "payment.failed" -> chargeAgain(event.get("data"));
            default -> {}
        }
    }

    /** A third is refunded, so that the gateway would not refuse the same refund if it came twice. */
    private void fulfil(Json event) {
        String order = event.get("data.order").text();
        fulfilments
                .computeIfAbsent(order, any -> ConcurrentHashMap.newKeySet())
                .add(event.get("id").text());
        if (order.hashCode() % ONE_REFUND_IN == 0) {
            String payment = event.get("data.id").text();
            long amount = event.get("data.amount_paid").integer() / 3;
            refundsAsked.put(payment, amount);
            Http.Request refund = merchant.post("/v1/payments/" + payment + "/refunds", Map.of("amount", amount));
            clerks.add(() -> refunds.add(create(refund, "refund").orElseThrow()));
        }
    }

    /** It is captured whole, captured in part, cancelled, or captured by one clerk while another cancels it. */
    private void decideOnHold(Json held) {
        String payment = held.get("id").text();
        int fate = Math.floorMod(held.get("order").text().hashCode(), 5);
        long amount = held.get("amount_authorized").integer() / (fate == 2 ? 2 : 1);
        if (fate != 3) {
            Http.Request capture = merchant.post("/v1/payments/" + payment + "/capture", Map.of("amount", amount));
            clerks.add(() -> create(capture, "capture").ifPresent(accepted -> capturesAsked.put(payment, amount)));
        }
        if (fate >= 3) {
            clerks.add(() -> cancel(payment));
        }
    }

    private void cancel(String payment) {
        create(merchant.post("/v1/payments/" + payment + "/cancel", Map.of()), "cancel");
    }

    int unfinished() {
        return clerks.unfinished();
    }

    /** The id in the answer; none if the order was paid first, or the payment's state forbids it. */
    Optional<String> create(Http.Request request, String key) {
        Http.Response answer = hosts.send(request.header("idempotency-key", key));
        if (answer.status() / 100 != 2 && answer.status() != 409) {
            throw new IllegalStateException(request + " got " + answer.status() + " " + answer.text());
        }
        return answer.status() == 409
                ? Optional.empty()
                : Optional.of(answer.json().get("id").text());
    }
}
