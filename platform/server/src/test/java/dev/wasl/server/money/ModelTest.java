package dev.wasl.server.money;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.domain.ChargeKey;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Random histories through the whole product, side by side, in rounds. {@code -Dhistories} says how many. The seed, which
 * {@code -Dseed} changes, decides each history's moves and each round's faults at the gateways;
 * {@code -Dhistory=N} plays one again alone.
 */
@Tag("slow")
class ModelTest {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int HISTORIES = Integer.getInteger("histories", 1000);
    private static final int ROUNDS = 9;
    private static final int THREADS = 48;

    @Test
    void theLedgerAgreesWithTheGatewaysOrACaseNamesTheDifference() {
        System.out.println("ModelTest plays -Dhistories=" + HISTORIES + " -Dseed=" + SEED);
        try (Rig rig = new Rig()) {
            List<Shop> shops = Stream.of("refund", "hold")
                    .map(surplus -> rig.addShop("endpoints", List.of(), "reconcile", "daily", "surplus", surplus))
                    .toList();
            List<FakeGateway<?>> gateways = shops.stream()
                    .<FakeGateway<?>>flatMap(shop -> Rig.providers().stream()
                            .filter(provider -> provider.checkouts().isPresent())
                            .map(provider -> shop.gateway(provider.id())))
                    .toList();
            List<RandomHistory> histories = IntStream.range(0, HISTORIES)
                    .filter(number -> number == Integer.getInteger("history", number))
                    .mapToObj(number -> new RandomHistory(rig, shops.get(number % shops.size()), SEED, number))
                    .toList();
            Random faults = new Random(SEED);
            BankHistories bank = new BankHistories(rig, SEED, HISTORIES / 5);
            for (int round = 0; round < ROUNDS; round++) {
                if (round >= 2) {
                    gateways.forEach(gateway -> disturb(gateway, faults));
                }
                forEach(histories, RandomHistory::move);
                bank.move();
                rig.settle();
                rig.clock().advance(Duration.ofSeconds(5));
            }
            gateways.forEach(FakeGateway::behave);
            forEach(histories, history -> history.postNotices(true));
            bank.recover();
            pass(rig, Duration.ofSeconds(30), Duration.ofMinutes(5), Duration.ofHours(41), Duration.ofDays(4));
            check(rig, shops, histories, false);

            // An answer can lead to another question: a refund that was not made leaves the gateway's one unexplained.
            for (int round = 0; round < 2; round++) {
                forEach(histories, RandomHistory::resolveCases);
                pass(rig, Duration.ofMinutes(5));
            }
            Duration untilLapses = Duration.ofDays(2);
            forEach(
                    histories,
                    history -> history.decideOnHold(rig.clock().instant().plus(untilLapses)));
            pass(rig, Duration.ofHours(12), untilLapses.minusHours(12));
            check(rig, shops, histories, true);
            assertThat(openCases(shops))
                    .extracting(open -> open.get("kind").asText())
                    .as("no case is left to excuse a difference, with -Dseed=%d", SEED)
                    .doesNotContain("unknown_outcome", "unexplained_refund", "hold_not_released");
            bank.check();
            rig.assertVerifies();
            if (histories.size() >= 1000) {
                assertThat(rig.core()
                                .database()
                                .read(sql -> sql.fetchValues("select distinct type from wasl.events"))
                                .toString())
                        .contains(EventType.PUBLISHED);
            }
        }
    }

    private static void disturb(FakeGateway<?> gateway, Random faults) {
        Http.Response error = Http.Response.json(500, Map.of());
        switch (faults.nextInt(9)) {
            case 0, 1 ->
                gateway.intercept((request, real) -> request.method().equals("GET")
                        ? real.send(request)
                        : FakeGateway.LOSING_ANSWERS.apply(request, real));
            case 2 -> gateway.intercept((request, real) -> error);
            case 3 -> gateway.intercept((request, real) -> Http.Response.json(429, Map.of()));
            case 4, 5 ->
                gateway.intercept((request, real) -> FakeGateway.isRefund(request)
                                || FakeGateway.endsHold(request)
                                || FakeGateway.chargesCard(request)
                        ? error
                        : real.send(request));
            case 6 ->
                gateway.intercept((request, real) -> FakeGateway.chargesCard(request)
                        ? FakeGateway.LOSING_ANSWERS.apply(request, real)
                        : real.send(request));
            default -> gateway.behave();
        }
    }

    private static void pass(Rig rig, Duration... waits) {
        for (Duration wait : waits) {
            rig.clock().advance(wait);
            rig.settle();
        }
    }

    private static void check(Rig rig, List<Shop> shops, List<RandomHistory> histories, boolean over) {
        Map<ChargeKey, List<EntriesRecord>> ledger =
                rig.core().database().read(sql -> sql.fetch(ENTRIES, ENTRIES.KIND.ne("fee"))).stream()
                        .collect(Collectors.groupingBy(
                                entry -> new ChargeKey(new PaymentId(entry.getPaymentId()), entry.getTransactionId())));
        Set<String> overdrawn = openCases(shops)
                .filter(open -> open.get("kind").asText().equals("negative_wallet"))
                .map(open -> open.path("payment").asText())
                .collect(Collectors.toSet());
        forEach(histories, history -> history.check(ledger, overdrawn, over));
    }

    private static Stream<JsonNode> openCases(List<Shop> shops) {
        String path = "/v1/cases?status=open&limit=200";
        return shops.stream()
                .flatMap(shop -> Stream.iterate(
                        shop.list(path),
                        page -> !page.isEmpty(),
                        page -> shop.list(path + "&after="
                                + page.get(page.size() - 1).get("id").asText())))
                .flatMap(List::stream);
    }

    private static void forEach(List<RandomHistory> histories, Consumer<RandomHistory> step) {
        Queue<RandomHistory> left = new ConcurrentLinkedQueue<>(histories);
        Queue<AssertionError> failures = new ConcurrentLinkedQueue<>();
        AtOnce.run(THREADS, thread -> {
            for (RandomHistory history = left.poll(); history != null; history = left.poll()) {
                try {
                    step.accept(history);
                } catch (AssertionError | RuntimeException e) {
                    failures.add(new AssertionError(history + " failed: " + e.getMessage(), e));
                }
            }
            return thread;
        });
        Assertions.assertAll(failures.stream().limit(5).map(failure -> () -> {
            throw failure;
        }));
    }
}
