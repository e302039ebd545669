package dev.wasl.core.domain;

import static dev.wasl.core.domain.InMemoryOrder.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.DisputeStatus;
import dev.wasl.spi.notice.Fact.RefundStatus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Repeats and order change nothing. Each seed makes up the facts about a payment and plays them in many orders. */
@Tag("property")
class PermutationTest {
    private static final int SEEDS = 1500;
    private static final int SHUFFLES = 8;

    @Test
    void anyOrderOfTheSameFactsEndsInTheSameBalancesAndTotals() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            String wallet = random.nextBoolean() ? "u7" : null;
            Money charged = random.nextInt(5) == 0 ? PRICE.withMinor(9_000) : PRICE;
            List<Fact> facts = factsAbout("c1", charged, random);
            InMemoryOrder first = play(facts, wallet);
            long held = charged.minor() - expectedRefunded(facts) - expectedDisputed(facts);
            assertThat(first.balances().getOrDefault("gateway:1", 0L))
                    .as("seed %d: %s", seed, facts)
                    .isEqualTo(held);

            for (int shuffle = 0; shuffle < SHUFFLES; shuffle++) {
                List<Fact> again = shuffledWithRepeats(facts, random);
                InMemoryOrder other = play(again, wallet);

                assertThat(other.balances()).as("seed %d: %s", seed, again).isEqualTo(first.balances());
                assertThat(refunded(other)).as("seed %d: %s", seed, again).isEqualTo(expectedRefunded(facts));
                assertThat(other.count(Event.PaymentPaid.class))
                        .as("seed %d", seed)
                        .isEqualTo(charged.equals(PRICE) && wasEverKept(again) ? 1 : 0);
            }
        }
    }

    @Test
    void hearingEverythingAgainGivesNoEvent() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            List<Fact> facts = shuffledWithRepeats(factsAbout("c1", PRICE, random), random);
            InMemoryOrder books = play(facts, null);
            int before = books.events.size();

            shuffledWithRepeats(facts, random)
                    .forEach(fact -> books.hear(books.order().payments().get(0).id(), fact));

            assertThat(books.events).as("seed %d: %s", seed, facts).hasSize(before);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ofManyGoodChargesOnePaysAndEveryOtherIsRefundedOrHeldWithACase(boolean hold) {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            InMemoryOrder books = new InMemoryOrder();
            books.holdsSurplus = hold;
            List<PaymentId> payments = IntStream.rangeClosed(1, 3)
                    .mapToObj(account -> books.payment().at(account).create())
                    .toList();
            int charges = 1 + random.nextInt(5);
            List<Runnable> arrivals = new ArrayList<>();
            for (int charge = 0; charge < charges; charge++) {
                String payment = payments.get(random.nextInt(3)).value();
                Fact fact = new Fact.Charged("c" + charge, PRICE);
                arrivals.add(() -> books.hear(new PaymentId(payment), fact));
            }

            shuffledWithRepeats(arrivals, random).forEach(Runnable::run);
            shuffledWithRepeats(books.order().charges(), random)
                    .forEach(charge -> books.take(new ChargeRules.SettleSurplus(charge.key(), true)));

            assertThat(books.count(Event.PaymentPaid.class)).as("seed %d", seed).isEqualTo(1);
            assertThat(books.balances().get("sales")).as("seed %d", seed).isEqualTo(-PRICE.minor());
            assertThat(books.balances().getOrDefault(hold ? "held" : "refunds_in_flight", 0L))
                    .as("seed %d", seed)
                    .isEqualTo(-PRICE.minor() * (charges - 1));
            assertThat(books.openCases())
                    .as("seed %d", seed)
                    .isEqualTo(Collections.nCopies(hold ? charges - 1 : 0, Case.Kind.SURPLUS));
        }
    }

    private static List<Fact> factsAbout(String charge, Money amount, Random random) {
        List<Fact> facts = new ArrayList<>(List.of(new Fact.Charged(charge, amount)));
        Stream.of(
                        new Fact.Pending(charge),
                        new Fact.Declined(charge),
                        new Fact.Declined("c0"),
                        new Fact.Closed(),
                        new Fact.RefundedSome(charge))
                .filter(fact -> random.nextInt(3) == 0)
                .forEach(facts::add);
        Supplier<Money> part = () -> amount.withMinor(amount.minor() / 4 * (1 + random.nextInt(4)));
        for (int refund = random.nextInt(4); refund > 0; refund--) {
            Money size = part.get();
            for (RefundStatus status : Arrays.copyOf(RefundStatus.values(), 1 + random.nextInt(3))) {
                facts.add(new Fact.Refunded("r" + refund, charge, size, status, null, null));
            }
        }
        for (int total = random.nextInt(3); total > 0; total--) {
            facts.add(new Fact.RefundedTotal(charge, part.get()));
        }
        Money disputed = part.get();
        for (DisputeStatus status : Arrays.copyOf(DisputeStatus.values(), random.nextInt(5))) {
            facts.add(new Fact.Disputed("d1", charge, disputed, status, null));
        }
        return facts;
    }

    /** Whether at some moment the charge was known, and not known to be wholly refunded. That is when it pays. */
    private static boolean wasEverKept(List<Fact> facts) {
        return IntStream.rangeClosed(1, facts.size())
                .mapToObj(heard -> facts.subList(0, heard))
                .anyMatch(heard -> heard.stream().anyMatch(Fact.Charged.class::isInstance)
                        && expectedRefunded(heard) < PRICE.minor());
    }

    /** The larger of the total and the sum of the refunds that succeeded and did not fail. */
    private static long expectedRefunded(List<Fact> facts) {
        Map<String, Long> standing = new HashMap<>();
        long total = 0;
        for (Fact fact : facts) {
            if (fact instanceof Fact.Refunded refund && refund.status() != RefundStatus.PENDING) {
                standing.merge(
                        refund.id(),
                        refund.status() == RefundStatus.SUCCEEDED
                                ? refund.amount().minor()
                                : 0,
                        Math::min);
            } else if (fact instanceof Fact.RefundedTotal reported) {
                total = Math.max(total, reported.total().minor());
            }
        }
        return Math.max(
                total, standing.values().stream().mapToLong(Long::longValue).sum());
    }

    private static long expectedDisputed(List<Fact> facts) {
        return facts.get(facts.size() - 1) instanceof Fact.Disputed last
                        && (last.status() == DisputeStatus.OPEN || last.status() == DisputeStatus.LOST)
                ? last.amount().minor()
                : 0;
    }

    private static long refunded(InMemoryOrder books) {
        return books.order().balanceOf(books.order().charges().get(0)).refunded();
    }

    private static <T> List<T> shuffledWithRepeats(List<T> items, Random random) {
        List<T> all = new ArrayList<>(items);
        items.stream().filter(item -> random.nextInt(3) == 0).forEach(all::add);
        Collections.shuffle(all, random);
        return all;
    }

    private static InMemoryOrder play(List<Fact> facts, String wallet) {
        InMemoryOrder books = new InMemoryOrder();
        String payment = books.payment().toppingUp(wallet).create().value();
        facts.forEach(fact -> books.hear(new PaymentId(payment), fact));
        return books;
    }
}
