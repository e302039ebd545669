package dev.wasl.server.money;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.domain.EventType;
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
import org.junit.jupiter.api.Test;

/**
 * Thousands of random histories through the whole product, side by side, in rounds. The seed decides each history's
 * moves and each round's weather at the gateways; {@code -Dhistory=N} plays one again alone.
 */
class ModelTest {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int HISTORIES = Integer.getInteger("histories", 2000);
    private static final int ROUNDS = 9;
    private static final int THREADS = 48;

    @Test
    void theLedgerAgreesWithTheGatewaysOrACaseNamesTheDifference() {
        try (Rig rig = new Rig()) {
            Shop shop = rig.addShop("endpoints", List.of(), "reconcile", "daily");
            List<RandomHistory> histories = IntStream.range(0, HISTORIES)
                    .filter(number -> number == Integer.getInteger("history", number))
                    .mapToObj(number -> new RandomHistory(rig, shop, SEED, number))
                    .toList();
            Random weather = new Random(SEED);
            List<String> providers = Rig.providerIds();
            for (int round = 0; round < ROUNDS; round++) {
                for (int i = 0; i < providers.size(); i++) {
                    FakeGateway<?> gateway = shop.gateway(providers.get(i));
                    switch (round < 2 ? -1 : weather.nextInt(7)) {
                        case 0, 1 ->
                            gateway.intercept(
                                    (request, real) -> request.method().equals("GET")
                                            ? real.send(request)
                                            : FakeGateway.LOSING_ANSWERS.apply(request, real));
                        case 2 -> gateway.intercept((request, real) -> Http.Response.json(500, Map.of()));
                        case 3 -> gateway.intercept((request, real) -> Http.Response.json(429, Map.of()));
                        default -> gateway.behave();
                    }
                }
                forEach(histories, RandomHistory::move);
                rig.settle();
                rig.clock().advance(Duration.ofSeconds(5));
            }
            providers.forEach(provider -> shop.gateway(provider).behave());
            forEach(histories, history -> history.postNotices(true));
            for (Duration wait :
                    List.of(Duration.ofSeconds(30), Duration.ofMinutes(5), Duration.ofHours(41), Duration.ofDays(4))) {
                rig.clock().advance(wait);
                rig.settle();
            }

            Set<String> named = openCases(shop)
                    .map(supportCase -> supportCase.path("payment").asText())
                    .collect(Collectors.toSet());
            Map<String, Long> booked = rig.core()
                    .database()
                    .read(sql -> sql.fetch("""
                    select payment_id, sum(case when debit like 'gateway:%' then amount when credit like 'gateway:%' then -amount else 0 end)
                    from wasl.entries where kind <> 'fee' group by 1"""))
                    .intoMap(row -> row.get(0, String.class), row -> row.get(1, Long.class));
            forEach(histories, history -> history.check(booked, named));
            rig.assertVerifies();
            assertThat(named)
                    .as("cases stay the exception, so they cannot excuse everything")
                    .hasSizeLessThanOrEqualTo(histories.size() / 5 + 3);
            if (histories.size() >= 1000) {
                assertThat(rig.core()
                                .database()
                                .read(sql -> sql.fetchValues("select distinct type from wasl.events"))
                                .toString())
                        .contains(EventType.PUBLISHED);
            }
        }
    }

    private static Stream<JsonNode> openCases(Shop shop) {
        String path = "/v1/cases?status=open&limit=200";
        return Stream.iterate(
                        shop.list(path),
                        page -> !page.isEmpty(),
                        page -> shop.list(path + "&after="
                                + page.get(page.size() - 1).get("id").asText()))
                .flatMap(List::stream);
    }

    private static void forEach(List<RandomHistory> histories, Consumer<RandomHistory> step) {
        Queue<RandomHistory> left = new ConcurrentLinkedQueue<>(histories);
        AtOnce.run(THREADS, thread -> {
            for (RandomHistory history = left.poll(); history != null; history = left.poll()) {
                try {
                    step.accept(history);
                } catch (AssertionError | RuntimeException e) {
                    throw new AssertionError(history + " failed: " + e.getMessage(), e);
                }
            }
            return thread;
        });
    }
}
