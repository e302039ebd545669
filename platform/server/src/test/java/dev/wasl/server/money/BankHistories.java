package dev.wasl.server.money;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.server.money.Bank.id;
import static dev.wasl.server.money.Bank.importToken;
import static dev.wasl.server.money.Bank.typeOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.Reversal;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Orders paid over one bank link, whose requests and answers are lost, and whose requests are overtaken by their reversals. */
final class BankHistories {
    /** Approved, declined, partly approved, and with the issuer down. */
    private static final List<String> ENDINGS = List.of("0001", "0001", "0001", "0001", "0001", "9951", "9910", "9991");

    private final Rig rig;
    private final Shop shop;
    private final Bank bank;
    private final long seed;
    private final List<String> cards;
    private final List<Random> histories;
    private final Queue<Http.Request> heldUp = new ConcurrentLinkedQueue<>();

    BankHistories(Rig rig, long seed, int count) {
        this.rig = rig;
        this.seed = seed;
        shop = rig.addShop("endpoints", List.of());
        bank = new Bank(shop);
        cards = ENDINGS.stream()
                .map(ending -> id(importToken(shop, "999000000000" + ending)))
                .toList();
        histories =
                new SplittableRandom(seed).longs(count).mapToObj(Random::new).toList();
        Random faults = new Random(seed);
        bank.gateway().intercept((request, real) -> {
            int dice = faults.nextInt(24);
            if (dice == 0) {
                return FakeGateway.LOSING_ANSWERS.apply(request, real);
            } else if (dice > 2) {
                return real.send(request);
            } else if (dice == 1 && Set.of("0100", "0200").contains(typeOf(request))) {
                heldUp.add(request);
            }
            throw new Http.NoAnswer("lost", true);
        });
    }

    void move() {
        AtOnce.run(4, thread -> {
            for (int number = thread; number < histories.size(); number += 4) {
                assertThat(move("b" + number, histories.get(number)).status())
                        .as("a move of b%d with -Dseed=%d", number, seed)
                        .isIn(200, 202, 409, 422);
            }
            return thread;
        });
    }

    private Reply move(String name, Random random) {
        int dice = random.nextInt(8);
        List<Payment> payments = order(name).map(Order::payments).orElse(List.of());
        String last =
                payments.isEmpty() ? "" : payments.get(payments.size() - 1).id().value();
        String status = last.isEmpty() ? "" : shop.status(last);
        if (status.equals("paid") && dice > 1) {
            return shop.refund(last, 1_000L * dice);
        } else if (status.equals("authorized") && dice > 3) {
            return shop.capture(last, 2_000L * dice);
        } else if (!last.isEmpty() && dice == 1) {
            return shop.cancel(last);
        }
        return Bank.charge(
                shop,
                cards.get(random.nextInt(cards.size())),
                name,
                "capture",
                random.nextInt(3) == 0 ? "manual" : null);
    }

    /** The link recovers, and only then do the requests that were held up reach the bank. */
    void recover() {
        bank.gateway().behave();
        rig.clock().advance(Duration.ofMinutes(1));
        rig.settle();
        chargeAndSettle("to connect");
        heldUp.forEach(request ->
                bank.gateway().frames().push(bank.gateway().simulate(request).body()));
        chargeAndSettle("after the late answers");
        orders().forEach(order -> order.payments().stream()
                .filter(payment -> order.status(payment) == Payment.Status.AUTHORIZED)
                .forEach(held -> shop.cancel(held.id().value())));
        rig.settle();
    }

    private void chargeAndSettle(String order) {
        id(bank.charge(order));
        rig.settle();
    }

    void check() {
        Till till = bank.gateway().till();
        assertThat(till.sales())
                .as("requests sent twice, with -Dseed=%d", seed)
                .noneMatch(sale -> sale.reference().contains("again"));
        assertThat(till.sales())
                .as("holds left behind, with -Dseed=%d", seed)
                .allMatch(sale -> sale.hold().isEmpty());
        orders().forEach(order -> {
            String what = order.name() + " with -Dseed=" + seed;
            List<Sale> debits = order.cardCharges().stream()
                    .flatMap(charge -> Stream.ofNullable(charge.state().trace()))
                    .flatMap(trace -> till.find(trace.replaceFirst("@.*", "")).stream())
                    .filter(sale -> sale.charge().isPresent())
                    .toList();
            assertThat(debits)
                    .map(Sale::reference)
                    .as("the debits of " + what)
                    .isEqualTo(order.appliedCharge().map(charge -> charge.key().id()).stream()
                            .toList());
            assertThat(order.payments()).map(order::status).as(what).doesNotContain(Payment.Status.PENDING);
            assertThat(order.reversals()).as(what).noneMatch(Reversal::unsettled);
            assertThat(order.cases()).as(what).allMatch(each -> each.kind() == Case.Kind.REFUND_FAILED);
        });
        long booked = rig.core().database().read(sql -> sql.fetch(ENTRIES, ENTRIES.MERCHANT.eq(shop.id()))).stream()
                .mapToLong(entry -> entry.getDebit().startsWith("gateway:")
                        ? entry.getAmount()
                        : entry.getCredit().startsWith("gateway:") ? -entry.getAmount() : 0)
                .sum();
        assertThat(booked).as("the ledger, with -Dseed=%d", seed).isEqualTo(bank.taken());
    }

    private Stream<Order> orders() {
        return IntStream.range(0, histories.size()).boxed().flatMap(number -> order("b" + number).stream());
    }

    private Optional<Order> order(String name) {
        return rig.core()
                .orderReader()
                .findNamed(shop.id(), new OrderName(name))
                .map(StoredOrder::order);
    }
}
