package dev.wasl.bench.traffic;

import static java.util.Objects.requireNonNull;

import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.load.Wire;
import dev.wasl.spi.call.Http;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tracked PaymentIntents, dealt to the merchants in turn. With a wallet, every one tops it up. */
public final class StripeTraffic extends Traffic {
    private final List<Merchant> merchants;
    private final @Nullable String wallet;

    public StripeTraffic(String name, Wasl wasl, List<Merchant> merchants, @Nullable String wallet) {
        super(name, wasl);
        this.merchants = merchants;
        this.wallet = wallet;
    }

    public StripeTraffic(String name, Wasl wasl, Merchant merchant) {
        this(name, wasl, List.of(merchant), null);
    }

    @Override
    protected Stream<Http.Request> create(List<Integer> numbers) {
        Map<Integer, StripeNotice> notices = new HashMap<>();
        numbers.forEach(number -> notices.put(number, new StripeNotice(key(), order(number), amount(number))));
        post(numbers.stream()
                .map(number -> requireNonNull(notices.get(number)).tracking(merchant(number), number, wallet)));
        return numbers.stream()
                .map(number -> requireNonNull(notices.get(number))
                        .signedWith(merchant(number).stripeSecret()));
    }

    /** Distinct notices that belong to no payment, for the peer. */
    public static List<byte[]> notices(int count, Merchant merchant) {
        return IntStream.range(0, count)
                .mapToObj(number ->
                        new StripeNotice(key(), "peer-" + number, amount(number)).signedWith(merchant.stripeSecret()))
                .map(Wire::bytesOf)
                .toList();
    }

    private Merchant merchant(int number) {
        return merchants.get(number % merchants.size());
    }

    /** As long as Stripe's, and in no order, which is the harder case for an index. */
    private static String key() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return HexFormat.of().toHexDigits(random.nextLong()) + HexFormat.of().toHexDigits(random.nextInt());
    }
}
