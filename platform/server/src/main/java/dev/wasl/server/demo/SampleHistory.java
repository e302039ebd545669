package dev.wasl.server.demo;

import static dev.wasl.spi.simulator.Transaction.Status.FAILED;
import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static java.util.Objects.requireNonNull;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.wasl.core.Core;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.ledger.WalletChanges;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.payments.OrderView;
import dev.wasl.core.payments.OutsidePayments;
import dev.wasl.core.payments.PaymentLinks;
import dev.wasl.core.payments.Payments;
import dev.wasl.core.payouts.GatewayBalances;
import dev.wasl.core.payouts.NewPayout;
import dev.wasl.core.reconciliation.DateRange;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.reconciliation.Statement;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.support.Caller;
import dev.wasl.server.simulation.SimulatedGateway;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Generates the shop's last month of payments in a few seconds, so that the console has something on every page. */
final class SampleHistory {
    static final Duration LENGTH = Duration.ofDays(30);

    private static final Caller SHOP = new Caller("api", null);

    private final Core core;
    private final LaggingClock clock;
    private final AtomicBoolean shopIsDown;
    private final Merchant merchant;
    private final List<String> providers;
    private final Random random = new Random(7);
    private final Customers customers;
    private final PaymentLinks links;

    SampleHistory(Core core, List<ShopGateway> gateways, LaggingClock clock, AtomicBoolean shopIsDown) {
        this.core = core;
        this.clock = clock;
        this.shopIsDown = shopIsDown;
        merchant = core.environment().merchants().get().merchant(Demo.MERCHANT).orElseThrow();
        providers = gateways.stream()
                .filter(ShopGateway::takesPounds)
                .map(ShopGateway::provider)
                .toList();
        customers = new Customers(core, merchant, random);
        links = new PaymentLinks(core.database(), core.orders(), core.environment());
    }

    /** The failures are deliberate, so the core's warnings about them are kept out of the log. */
    void generate() {
        Logger log = (Logger) LoggerFactory.getLogger(Core.class.getPackageName());
        Level usual = log.getLevel();
        log.setLevel(Level.OFF);
        try {
            generateMonth();
        } finally {
            log.setLevel(usual);
        }
    }

    private void generateMonth() {
        Instant present = clock.present();
        for (long daysAgo = LENGTH.toDays() - 1; daysAgo > 0; daysAgo--) {
            clock.jumpTo(present.minus(Duration.ofDays(daysAgo)).minusSeconds(random.nextInt(3600)));
            List<PaymentId> paid = placeOrders(3 + random.nextInt(3) + (daysAgo < 14 ? 1 : 0));
            if (daysAgo % 4 == 1) {
                Long part = daysAgo % 8 == 1 ? Product.CARDAMOM.price().minor() : null;
                paid.stream().limit(1).forEach(payment -> refund(payment, part));
                customers.settle();
            }
            if (daysAgo % 7 == 1) {
                payOut(daysAgo > 1);
            }
        }
        List<Runnable> scenarios = List.of(
                this::payAForeignCheckout,
                this::useWallets,
                this::findADifference,
                this::payTooLittle,
                this::payTwice,
                this::chargeBack,
                this::sendLinks,
                this::keepBooksByHand,
                this::payWhileTheShopIsDown,
                () -> placeOrders(2),
                () -> refund(paid(null), 12_000L),
                () -> placeOrders(2));
        for (int i = 0; i < scenarios.size(); i++) {
            clock.jumpTo(present.minusSeconds((scenarios.size() - i) * 4000L - random.nextInt(2000)));
            scenarios.get(i).run();
            customers.settle();
        }
        clock.catchUp();
        customers.settle();
    }

    /** Each gateway sends what it owed three days ago. */
    private void payOut(boolean arrived) {
        LocalDate today = LocalDate.ofInstant(clock.instant(), merchant.zone());
        for (GatewayBalances.GatewayBalance balance : core.payouts().balances().on(merchant, today.minusDays(3))) {
            if (balance.owed() > 0) {
                NewPayout sent = new NewPayout(
                        balance.provider(),
                        balance.owed(),
                        balance.currency().getCurrencyCode(),
                        today.toString(),
                        "S" + today.format(DateTimeFormatter.BASIC_ISO_DATE),
                        null,
                        null);
                String payout = core.payouts().create(merchant, sent, SHOP).id();
                if (arrived) {
                    core.payouts().deposit(merchant, payout, null, today, SHOP);
                }
            }
        }
    }

    /** Returns the payments that were paid. The others were declined or abandoned. */
    private List<PaymentId> placeOrders(int orders) {
        List<PaymentId> payments =
                Stream.generate(() -> order(anyProvider(), null)).limit(orders).toList();
        customers.settle();
        List<PaymentId> paid = new ArrayList<>();
        for (PaymentId payment : payments) {
            int roll = random.nextInt(16);
            if (roll > 0) {
                customers.attempt(payment, roll == 1 ? FAILED : SUCCEEDED);
            }
            if (roll > 1) {
                paid.add(payment);
            }
        }
        customers.settle();
        return paid;
    }

    private void payAForeignCheckout() {
        String provider = anyProvider();
        customers.checkoutElsewhere(account(provider), "market-stall-1", customers.basket());
        customers.attempt(provider, "market-stall-1", SUCCEEDED);
    }

    private void useWallets() {
        List.of("customer-17", "customer-42", "customer-42").forEach(this::paid);
        customers.order(Payments.WALLET_PROVIDER, customers.nextOrder(), Product.CARDAMOM.price(), "customer-42", null);
    }

    /** A statement with one amount mistyped, for a day that no daily run will compare again. */
    private void findADifference() {
        String provider = providers.get(0);
        SimulatedGateway gateway = customers.gateway(provider);
        LocalDate today = LocalDate.ofInstant(clock.instant(), merchant.zone());
        List<Reports.Line> lines = new ArrayList<>();
        for (Sale sale : gateway.till().sales()) {
            String id = sale.charge().isEmpty() ? "" : gateway.chargeId(sale);
            sale.charge()
                    .filter(charge ->
                            LocalDate.ofInstant(charge.at(), merchant.zone()).isBefore(today.minusDays(2)))
                    .ifPresent(charge -> lines.add(new Reports.Line(
                            Reports.Kind.CHARGE, id, id, List.of(), charge.amount(), null, charge.at())));
        }
        Reports.Line last = lines.remove(lines.size() - 1);
        lines.add(new Reports.Line(
                last.kind(),
                last.id(),
                last.charge(),
                List.of(),
                last.amount().withMinor(last.amount().minor() - 900),
                null,
                last.at()));
        Run run = core.reconciliations()
                .prepare(
                        merchant,
                        provider,
                        DateRange.of(LocalDate.ofInstant(last.at(), merchant.zone())),
                        action -> {
                            lines.forEach(action);
                            return new Statement.Summary(Statement.Coverage.MOVEMENTS, merchant.zone(), null, 0);
                        },
                        SHOP);
        core.reconciliations().runHere(merchant.id(), run, compared -> {});
    }

    private void payTooLittle() {
        String provider = anyProvider();
        String tracked = customers.checkoutElsewhere(account(provider), "old-cart-1", Product.HARAR.price());
        customers.order(provider, customers.nextOrder(), Product.KANAKA.price(), null, tracked);
        customers.attempt(provider, "old-cart-1", SUCCEEDED);
    }

    private void payTwice() {
        String order = customers.nextOrder();
        List<PaymentId> both = providers.stream()
                .limit(2)
                .map(provider -> customers.order(provider, order, Product.KANAKA.price(), null, null))
                .toList();
        customers.settle();
        both.forEach(payment -> customers.attempt(payment, SUCCEEDED));
    }

    private void chargeBack() {
        PaymentId payment = paid(null);
        Payment stored =
                core.orderReader().ofPayment(merchant.id(), payment).order().payment(payment);
        Till till = customers.gateway(stored.spec().provider()).till();
        till.find(stored.latestCheckout().reference())
                .ifPresent(sale -> till.dispute(sale.number(), sale.amount().minor()));
    }

    private void sendLinks() {

        Caller support = new Caller("operator:demo", null);
        OrderView paid = links.create(
                merchant, Product.KANAKA.price(), "كنكة نحاس، طلب بالهاتف", Duration.ofDays(1), "ar", support);
        links.create(
                merchant,
                Money.of(240_000, "EGP"),
                "Coffee for the office, ten bags",
                Duration.ofDays(7),
                null,
                support);
        StoredOrder order = core.orderReader().named(merchant.id(), new OrderName(paid.order()));
        String payment = Batcher.await(core.orders().pay(order, providers.get(0), null, Orders.CUSTOMER))
                .get()
                .payment()
                .id();
        customers.settle();
        customers.attempt(new PaymentId(payment), SUCCEEDED);
    }

    private void keepBooksByHand() {
        Function<String, Caller> accountant = key -> new Caller("operator:demo", new Caller.Idempotency(key, ""));
        Batcher.await(core.walletChanges()
                .adjust(
                        merchant.id(),
                        "customer-7",
                        new WalletChanges.NewAdjustment(5_000L, "EGP", "Goodwill for a late parcel"),
                        accountant.apply("goodwill")));
        Batcher.await(core.walletChanges()
                .transfer(
                        merchant.id(),
                        new WalletChanges.NewTransfer("customer-7", "customer-42", 2_000L, "EGP", "A gift"),
                        accountant.apply("gift")));
        OrderView delivered = links.create(
                merchant,
                Product.HARAR.price(),
                "Harar, cash on delivery",
                Duration.ofDays(1),
                null,
                accountant.apply("order"));
        Batcher.await(core.outsidePayments()
                .markPaid(
                        merchant,
                        new OrderName(delivered.order()),
                        new OutsidePayments.NewOutsidePayment("cash", "Receipt 4471", null, null),
                        accountant.apply("cash")));
    }

    private void payWhileTheShopIsDown() {
        shopIsDown.set(true);
        paid(null);
        shopIsDown.set(false);
    }

    private PaymentId paid(@Nullable String wallet) {
        PaymentId payment = order(providers.get(providers.size() - 1), wallet);
        customers.settle();
        customers.attempt(payment, SUCCEEDED);
        customers.settle();
        return payment;
    }

    private void refund(PaymentId payment, @Nullable Long amount) {
        Batcher.await(core.payments().refund(merchant.id(), payment, amount, "The bag arrived torn", SHOP));
    }

    private PaymentId order(String provider, @Nullable String wallet) {
        return customers.order(provider, customers.nextOrder(), customers.basket(), wallet, null);
    }

    private String anyProvider() {
        return providers.get(random.nextInt(providers.size()));
    }

    private GatewayAccount<?> account(String provider) {
        return requireNonNull(merchant.accounts().get(provider));
    }
}
