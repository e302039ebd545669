package dev.wasl.bench.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.bench.lab.Gateway;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tracked Paymob orders. */
public final class PaymobTraffic extends Traffic {
    /** Paymob sends much that it does not sign and its simulator leaves out. With it, a notice is as large as Stripe's. */
    private static final String UNSIGNED =
            StripeNotice.fixture("paymob-unsigned.json").replaceAll("\\n *", "");

    private final Merchant merchant;
    private final Gateway<?> paymob;

    public PaymobTraffic(Wasl wasl, Merchant merchant, Gateway<?> paymob) {
        super("paymob", wasl);
        this.merchant = merchant;
        this.paymob = paymob;
    }

    @Override
    protected Stream<Http.Request> create(List<Integer> numbers) {
        Instant expiry = Instant.now().plus(Duration.ofHours(1));
        List<Sale> sales = numbers.stream()
                .map(number -> paymob.till()
                        .open(order(number), Money.of(amount(number), "EGP"), expiry, null, Map.of())
                        .orElseThrow())
                .toList();
        post(IntStream.range(0, sales.size()).mapToObj(i -> tracking(sales.get(i), numbers.get(i))));
        return sales.stream().map(paymob::pay).map(PaymobTraffic::filledOut);
    }

    private Http.Request tracking(Sale sale, int customer) {
        return merchant.payment(
                "paymob",
                sale.reference(),
                sale.amount().minor(),
                customer,
                "gateway_reference",
                Long.toString(sale.number()));
    }

    private static Http.Request filledOut(Http.Request notice) {
        String members = UNSIGNED.substring(0, UNSIGNED.lastIndexOf('}')) + ",";
        String body = new String(notice.body(), UTF_8).replace("\"obj\":{", "\"obj\":" + members);
        return new Http.Request(notice.method(), notice.url(), notice.headers(), body.getBytes(UTF_8));
    }
}
