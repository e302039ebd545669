package dev.wasl.server.demo;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.Core;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.Terms;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.payments.NewPayment;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.support.Caller;
import dev.wasl.server.simulation.SimulatedGateway;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Acts for the shop's past customers: creates their payments and pays them at the simulated gateways. */
final class Customers {
    private static final List<String> NAMES = List.of(
            "Mona Adel",
            "أحمد سمير",
            "Karim Nabil",
            "سلمى حسن",
            "Nour Fathy",
            "يوسف عادل",
            "Laila Samir",
            "هدى مصطفى",
            "Omar Zaki");

    private final Core core;
    private final Merchant merchant;
    private final Random random;
    private int orders;

    Customers(Core core, Merchant merchant, Random random) {
        this.core = core;
        this.merchant = merchant;
        this.random = random;
    }

    String nextOrder() {
        return "A-" + (2400 + ++orders);
    }

    Money basket() {
        return Money.of(
                Stream.of(Product.values())
                                .mapToLong(product -> product.price().minor() * random.nextInt(3))
                                .sum()
                        + 18_500,
                "EGP");
    }

    PaymentId order(String provider, String order, Money amount, @Nullable String wallet, @Nullable String tracked) {
        int who = Math.floorMod(requireNonNullElse(wallet, order).hashCode() * 7, NAMES.size());

        NewPayment request = new NewPayment(
                provider,
                order,
                amount.minor(),
                amount.currency().getCurrencyCode(),
                new NewPayment.NewCustomer(
                        NAMES.get(who), "customer" + who + "@example.com", "+20100555010" + who, null),
                null,
                null,
                wallet,
                null,
                null,
                null,
                null,
                tracked,
                null,
                null,
                null);
        return new PaymentId(Batcher.await(core.payments().create(merchant, request, new Caller("api", null)))
                .get()
                .payment()
                .id());
    }

    void attempt(PaymentId payment, Transaction.Status result) {
        Payment stored =
                core.orderReader().ofPayment(merchant.id(), payment).order().payment(payment);
        attempt(stored.spec().provider(), stored.latestCheckout().reference(), result);
    }

    void attempt(String provider, String reference, Transaction.Status result) {
        Till till = gateway(provider).till();
        till.find(reference).ifPresent(sale -> till.attempt(sale.number(), result));
    }

    /** Opens a checkout behind Wasl's back, as the shop's older code would, and returns what tracks it. */
    <S> String checkoutElsewhere(GatewayAccount<S> account, String reference, Money amount) {
        Checkouts<S> checkouts = account.provider().checkouts().orElseThrow();
        PersonalDetails details = new PersonalDetails(
                new Checkouts.Customer(NAMES.get(0), "customer0@example.com", "+201005550100"), null, null, Map.of());
        String method = checkouts
                .offer(account.settings(), details.purchase(reference, new Terms(amount, null), null, null))
                .method();
        URI shop = URI.create(core.environment().urls().base());
        Outcome<Checkouts.Checkout> opened = checkouts.open(
                new Account<>(
                        account.settings(), account.http(), core.environment().clock()),
                new Checkouts.Request(
                        reference,
                        details.purchase(reference, new Terms(amount, null), method, null),
                        core.environment().now().plusSeconds(3600),
                        shop,
                        shop));
        return ((Outcome.Done<Checkouts.Checkout>) opened)
                .value().references().stream().findFirst().orElse(reference);
    }

    SimulatedGateway gateway(String provider) {
        return SimulatedGateway.of(core.environment().merchants().get(), merchant.id(), provider)
                .orElseThrow();
    }

    /** Returns when the gateways' notices have arrived and no job is due. A job can cause a notice, and a notice a job. */
    void settle() {
        for (int round = 0; round < 2; round++) {
            merchant.accounts()
                    .keySet()
                    .forEach(provider ->
                            gateway(provider).noticeSender().whenPosted().join());
            core.outbox().whenIdle().orTimeout(1, TimeUnit.MINUTES).join();
        }
    }
}
