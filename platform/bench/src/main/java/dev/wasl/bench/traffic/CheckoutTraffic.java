package dev.wasl.bench.traffic;

import dev.wasl.bench.lab.Await;
import dev.wasl.bench.lab.Gateway;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.spi.call.Http;
import java.util.List;
import java.util.stream.Stream;

/** Checkouts that Wasl itself opens at a gateway. A Fawry notice proves a payment only for these. */
public final class CheckoutTraffic extends Traffic {
    private final Merchant merchant;
    private final Gateway<?> gateway;

    public CheckoutTraffic(Wasl wasl, Merchant merchant, Gateway<?> gateway) {
        super(gateway.provider(), wasl);
        this.merchant = merchant;
        this.gateway = gateway;
    }

    @Override
    protected Stream<Http.Request> create(List<Integer> numbers) {
        post(numbers.stream()
                .map(number -> merchant.payment(gateway.provider(), order(number), amount(number), number)));
        Await.until("the checkouts are open", () -> wasl.store().jobsIn("checkouts") == 0);
        return gateway.till().sales().stream().skip(made()).map(gateway::pay);
    }
}
