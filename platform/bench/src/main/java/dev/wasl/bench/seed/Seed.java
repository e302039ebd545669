package dev.wasl.bench.seed;

import dev.wasl.bench.lab.Await;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.traffic.StripeNotice;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Paid Stripe payments in EGP, numbered from 0 and spread evenly over the UTC days before today. They are copies of
 * {@value #MODELS} more that are paid today through the product, so {@code wasl verify} agrees with them.
 *
 * @param series keeps one seed's names apart from another's
 */
public record Seed(int series, int count, Instant from, Duration span) {
    public static final int MODELS = 16;

    /** A customer number that no copy has. Wherever it stands in a model, a copy has its own number. */
    static final int FIRST_MODEL = 77_700_100;

    private static final AtomicInteger SERIES = new AtomicInteger();

    /** The merchant needs a Stripe account. All that the database already holds is read, so seed the small first. */
    public static Seed paid(Wasl wasl, Merchant merchant, int count, int days) {
        return load(wasl, merchant, null, count, days);
    }

    /** The wallet must be new. */
    public static Seed topUps(Wasl wasl, Merchant merchant, String wallet, int count) {
        return load(wasl, merchant, wallet, count, 30);
    }

    private static Seed load(Wasl wasl, Merchant merchant, @Nullable String wallet, int count, int days) {
        Duration span = Duration.ofDays(days);
        Seed seed = new Seed(
                SERIES.incrementAndGet(),
                count,
                Instant.now().truncatedTo(ChronoUnit.DAYS).minus(span),
                span);
        Instant began = Instant.now();
        List<String> payments = new ArrayList<>();
        for (int model = 0; model < MODELS; model++) {
            int number = FIRST_MODEL + model;
            StripeNotice notice = new StripeNotice(seed.key(number), seed.order(number), seed.amount(model));
            payments.add(wasl.ask(notice.tracking(merchant, number, wallet))
                    .get("id")
                    .text());
            if (wasl.send(notice.signedWith(merchant.stripeSecret())).status() != 200) {
                throw new IllegalStateException("the notice of a model payment was refused");
            }
        }
        Await.until("the feed is numbered", () -> wasl.store().number("select count(*) from unnumbered_events") == 0);
        Await.until(
                "the events are delivered",
                () -> wasl.store().number("select count(*) from jobs where kind = 'Deliver'") == 0);
        new Copier(wasl.store(), seed, began).copy(payments);
        return seed;
    }

    public String order(int number) {
        return "seed" + series + "-" + Merchant.digits(number);
    }

    public String transactionId(int number) {
        return "pi_" + key(number);
    }

    /** In piastres. */
    public long amount(int number) {
        return 4_950 + number % MODELS * 2_575L;
    }

    /** Of the first so many. */
    public long total(int first) {
        long cycle = IntStream.range(0, MODELS).mapToLong(this::amount).sum();
        return first / MODELS * cycle
                + IntStream.range(0, first % MODELS).mapToLong(this::amount).sum();
    }

    /** When it was made, and by the gateway's clock paid. */
    public Instant time(int number) {
        return from.plusMillis(span.toMillis() * number / count);
    }

    private String key(int number) {
        return "3SeedB7nXk2WpL" + series + Merchant.digits(number);
    }
}
