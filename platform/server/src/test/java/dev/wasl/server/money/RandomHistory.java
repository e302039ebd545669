package dev.wasl.server.money;

import static dev.wasl.spi.simulator.Transaction.Status.FAILED;
import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.domain.CardCharge;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.Charge;
import dev.wasl.core.domain.ChargeBalance;
import dev.wasl.core.domain.ChargeKey;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.store.StoredEvent;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One order and one wallet, and all that a merchant, a payer and a gateway's dashboard might do to them. */
final class RandomHistory {

    private static final Set<Case.Kind> HELD_MONEY =
            Set.of(Case.Kind.MISMATCH, Case.Kind.SURPLUS, Case.Kind.REFUND_FAILED);

    private record Unposted(String provider, Notice notice) {}

    private final Rig rig;
    private final Shop shop;
    private final String label;
    private final String name;
    private final Random random;
    private final boolean topUp;
    private final boolean chooses;
    private final Market market;
    private final boolean holds;
    private final HoldMoves holdMoves;
    private final boolean usesCards;
    private final CardMoves cardMoves;
    private final List<String> moves = new ArrayList<>();
    private final Set<String> payments = new LinkedHashSet<>();
    private final Set<Long> dashboardRefunds = new HashSet<>();
    private final Map<String, Long> trackedSales = new HashMap<>();
    private final List<Unposted> unposted = new ArrayList<>();
    private JsonNode opened;
    private boolean takenBack;
    private long spent;

    RandomHistory(Rig rig, Shop shop, long seed, int number) {
        this.rig = rig;
        this.shop = shop;
        this.label = "-Dseed=" + seed + " -Dhistory=" + number;
        this.name = "h" + number;
        this.random = new Random(new SplittableRandom(seed * 1_000_003 + number).nextLong());
        this.topUp = random.nextBoolean();
        this.chooses = random.nextInt(3) == 0;
        this.market = Market.draw(random);
        this.holds = !market.holdingProviders().isEmpty() && random.nextInt(5) < 2;
        this.holdMoves = new HoldMoves(this, shop, random);
        this.usesCards = random.nextInt(3) == 0;
        this.cardMoves = new CardMoves(this, shop, random);
    }

    void move() {
        if (payments.isEmpty()) {
            create();
            if (random.nextInt(3) == 0) {
                create();
            }
            return;
        }
        if (random.nextInt(chooses ? 6 : 20) == 0) {
            ask("cancel the order", shop.post("/v1/orders/" + name + "/cancel", Map.of()));
            return;
        }
        String id = pick(List.copyOf(payments));
        Payment payment = order().payment(new PaymentId(id));
        FakeGateway<?> gateway = shop.gateway(payment.spec().provider());
        List<Sale> sales = salesOf(payment).stream()
                .filter(each -> mayBeVisited(payment, each))
                .toList();
        Sale sale = sales.isEmpty() ? null : pick(sales);
        int dice = random.nextInt(12);
        List<Case> open = openCases();
        if (!open.isEmpty() && dice % 3 > 0) {
            resolve(pick(open));
        } else if (sale != null && sale.hold().isPresent()) {
            holdMoves.move(id, gateway.till(), sale);
        } else if (sale != null && sale.status() == Sale.Status.OPEN && dice < 9) {
            note(dice < 7 ? "pay" : "decline", gateway.till().attempt(sale.number(), dice < 7 ? SUCCEEDED : FAILED));
            if (!gateway.sendsNotices() && random.nextBoolean()) {
                rig.core().payments().inquire(order(), payment.id());
            }
        } else if (order().cardChargeOf(payment.id())
                        .filter(CardCharge::needsPayer)
                        .isPresent()
                && dice < 8) {
            rig.core().payments().retry(order(), payment.id());
            moves.add("the payer comes to authenticate");
        } else if (sale == null || sale.charge().isEmpty()) {
            if (dice % 2 == 0) {
                create();
            } else {
                ask("cancel", shop.cancel(id));
            }
        } else if (dice < 4) {
            ask("refund", shop.refund(id, dice == 0 ? null : part()));
        } else if (dice == 4) {
            refundAtDashboard(gateway, sale, payment);
        } else if (dice == 5) {
            dispute(gateway, sale, payment);
        } else if (dice == 6 && gateway.provider().equals("stripe")) {
            reverseLast(gateway, sale);
        } else if (dice < 9 && topUp) {
            spend();
        }
        postNotices(false);
    }

    private String provider() {
        return pick(holds ? market.holdingProviders() : market.providers());
    }

    /** Even a checkout whose answer was lost is paid, unless neither an inquiry nor a report could ever show that. */
    private static boolean mayBeVisited(Payment payment, Sale sale) {
        if (sale.rules().contains(Sale.Rule.SAVED_CARD)) {
            return !sale.transactions().isEmpty();
        }
        boolean inReports =
                !sale.rules().contains(Sale.Rule.HOLD) && !sale.rules().contains(Sale.Rule.NEEDS_CONFIRMATION);
        return inReports
                || List.of("paymob", "paytabs").contains(payment.spec().provider())
                || payment.checkouts().stream()
                        .anyMatch(key -> key.reference().equals(sale.reference()) && key.gatewayId() != null);
    }

    private void spend() {
        long amount = part();
        Reply reply = shop.post(
                "/v1/payments",
                Shop.request("wallet", "wallet", name, "amount", amount, "currency", market.currency()));
        ask("spend", reply);
        spent += reply.status() < 300 ? amount : 0;
    }

    /** Answers each case that asks what the gateway did, and about half of the others. */
    void resolveCases() {
        for (Case open : openCases()) {
            if (order().supportCase(open.id()).isOpen()
                    && (asksAboutARefund(open) || open.kind() == Case.Kind.HOLD_NOT_RELEASED || random.nextBoolean())) {
                resolve(open);
            }
        }
    }

    void decideOnHold(Instant end) {
        holdMoves.decide(end);
    }

    /** The person looks at the gateway's dashboard and tells the truth. Where there is a choice, it is random. */
    private void resolve(Case open) {
        Order order = order();
        Map<String, Object> answer = new HashMap<>();
        Case.Action action = pick(open.actions());
        if (open.kind() == Case.Kind.HOLD_NOT_RELEASED) {
            action = Case.Action.RETRY;
        } else if (open.kind() == Case.Kind.UNKNOWN_OUTCOME
                && order.refund(new OperationId(open.subject())).isEmpty()) {
            action = holdMoves.truthAbout(order.operation(new OperationId(open.subject())));
        } else if (open.kind() == Case.Kind.UNKNOWN_OUTCOME) {
            ChargeKey charge = chargeOf(order, open);
            long made = saleOf(order, charge).transactions().stream()
                    .filter(each -> each.kind() == Transaction.Kind.REFUND
                            && each.movedMoney()
                            && !dashboardRefunds.contains(each.number()))
                    .mapToLong(each -> each.amount().minor())
                    .sum();
            long known = balanceOf(order, charge)
                    .sum(refund -> refund.succeeded()
                            && (refund.origin() == Refund.Origin.MERCHANT || refund.origin() == Refund.Origin.WASL));
            action = made - known >= open.amount().minor() ? Case.Action.SUCCEEDED : Case.Action.FAILED;
        } else if (open.kind() == Case.Kind.UNEXPLAINED_REFUND) {
            action = Case.Action.RECORD_REFUND;
            answer.put("amount", saleOf(order, chargeOf(order, open)).refunded().minor());
        }
        answer.put("action", EnumNames.of(action));
        ask(action + " " + open.kind(), shop.post("/v1/cases/" + open.id() + "/resolve", answer));
    }

    /** Now and then it tracks a checkout that the merchant's own code made for the wrong amount. */
    void create() {
        if (chooses && random.nextInt(6) > 0) {
            choose();
            return;
        }
        String provider = provider();
        boolean onCard = usesCards && CardMoves.PROVIDERS.contains(provider);
        // Paymob holds nothing on a saved card.
        if (onCard && random.nextInt(4) > 0 && !(holds && provider.equals("paymob"))) {
            payments.addAll(cardMoves.charge(
                    provider,
                    name,
                    market.price(),
                    Shop.request(
                            null,
                            "order",
                            name,
                            "currency",
                            market.currency(),
                            "capture",
                            holds ? "manual" : null,
                            "wallet",
                            topUp ? name : null)));
            return;
        }
        FakeGateway.Foreign wrong = random.nextInt(12) == 0 && Rig.providerIds().contains(provider)
                ? shop.gateway(provider).openForeign(Money.of(market.price() * 3 / 4, market.currency()))
                : null;
        Reply reply = shop.post(
                "/v1/payments",
                Shop.request(
                        provider,
                        "order",
                        name,
                        "amount",
                        random.nextInt(8) == 0 ? 2 * market.price() : market.price(),
                        "currency",
                        market.currency(),
                        "capture",
                        holds && wrong == null ? "manual" : null,
                        "wallet",
                        topUp ? name : null,
                        "save",
                        (onCard && wrong == null) ? true : null,
                        "customer",
                        Map.of(
                                "id",
                                name,
                                "name",
                                "Test Payer",
                                "email",
                                "payer@example.com",
                                "phone",
                                "010 0123 4567"),
                        "gateway_reference",
                        wrong == null ? null : wrong.gatewayReference()));
        ask((wrong == null ? "create " : "track too little at ") + provider, reply);
        if (reply.status() == 202) {
            String payment = reply.json().get("id").asText();
            payments.add(payment);
            if (wrong != null) {
                trackedSales.put(payment, wrong.sale().number());
            }
        }
    }

    /** The payer uses the last link, whatever has become of the order. Half the time the merchant first asks again, which may reopen it. */
    private void choose() {
        if (opened == null || random.nextBoolean()) {
            Reply reply = shop.post(
                    "/v1/orders",
                    Shop.request(
                            null,
                            "order",
                            name,
                            "amount",
                            random.nextInt(8) == 0 ? 2 * market.price() : market.price(),
                            "currency",
                            market.currency(),
                            "capture",
                            holds ? "manual" : null,
                            "wallet",
                            topUp ? name : null,
                            "expires_in",
                            pick(List.of(7, 17, 3600))));
            ask("open", reply);
            opened = reply.status() == 201 ? reply.json() : opened;
        }
        if (opened != null && order().spec().isPresent()) {
            Optional<String> first = chooseAt(provider());
            if (first.isPresent() && random.nextBoolean()) {
                fallBackFrom(first.get());
            }
        }
    }

    /** The first account's checkout may be late, lost or open already, and later moves may pay it all the same. */
    private void fallBackFrom(String slow) {
        if (chooseAt(provider()).filter(next -> !next.equals(slow)).isPresent()) {
            rig.core().orders().abandon(order(), new PaymentId(slow));
            moves.add("fall back");
        }
    }

    private Optional<String> chooseAt(String provider) {
        try {
            String payment = shop.choose(opened, provider, PersonalDetails.NONE.customer());
            payments.add(payment);
            moves.add("choose " + provider);
            return Optional.of(payment);
        } catch (Rejection refused) {
            moves.add("choose " + provider + ": " + refused.code());
            return Optional.empty();
        }
    }

    private void refundAtDashboard(FakeGateway<?> gateway, Sale sale, Payment payment) {
        // Fawry says only that a charge is partly refunded, so nobody could see a second part. The docs say so.
        boolean partly = random.nextBoolean()
                && !(gateway.provider().equals("fawry")
                        && (sale.refunded().minor() > 0
                                || sale.disputed().minor() > 0
                                || order().refunds().stream()
                                        .anyMatch(refund ->
                                                refund.charge().payment().equals(payment.id()))));
        long amount = partly
                ? part()
                : sale.charge().orElseThrow().amount().minor() - sale.refunded().minor();
        // PayPal shows a dispute's loss as a refund of the same amount, so nobody could tell the two apart. The docs
        // say so.
        if (gateway.provider().equals("paypal") && amount == sale.disputed().minor()) {
            return;
        }
        Optional<Transaction> refund = gateway.till().refund(sale.number(), amount, null);
        refund.ifPresent(made -> dashboardRefunds.add(made.number()));
        takenBack = true;
        note("dashboard refund of " + amount, refund);
    }

    /** Only Stripe and PayPal tell of a dispute. Elsewhere the merchant hears by letter, and can enter it once the charge is known. */
    private void dispute(FakeGateway<?> gateway, Sale sale, Payment payment) {
        boolean byHand = !List.of("stripe", "paypal").contains(gateway.provider());
        if (sale.disputed().minor() > 0
                || (byHand
                        && (order().chargesOf(payment.id()).size() != 1
                                || payment.checkouts().size() > 1))) {
            return;
        }
        long amount = part();
        if (gateway.provider().equals("paypal")
                && sale.transactions().stream()
                        .anyMatch(each -> dashboardRefunds.contains(each.number())
                                && each.amount().minor() == amount)) {
            return;
        }
        Optional<Transaction> dispute = gateway.till().dispute(sale.number(), amount);
        takenBack = true;
        note("dispute", dispute);
        if (byHand && dispute.isPresent()) {
            shop.post(
                            "/v1/payments/" + payment.id() + "/disputes",
                            Map.of(
                                    "reference",
                                    "CB-1",
                                    "amount",
                                    dispute.get().amount().minor(),
                                    "status",
                                    "open"))
                    .expect(200);
        }
    }

    /** A refund fails after succeeding, or a dispute is won. */
    private void reverseLast(FakeGateway<?> gateway, Sale sale) {
        Transaction last = sale.transactions().get(sale.transactions().size() - 1);
        if (last.kind() != Transaction.Kind.PAYMENT && last.movedMoney()) {
            gateway.till().settle(last, FAILED);
            moves.add("reverse " + last.kind());
        }
    }

    /** Each notice is dropped, held back, posted, or posted and kept to be repeated. */
    void postNotices(boolean lastChance) {
        for (Payment payment : order().payments()) {
            for (Sale sale : salesOf(payment)) {
                String provider = payment.spec().provider();
                shop.gateway(provider).takeNotices(sale).stream()
                        .filter(notice -> random.nextInt(4) > 0)
                        .forEach(notice -> unposted.add(new Unposted(provider, notice)));
            }
        }
        Collections.shuffle(unposted, random);
        unposted.removeIf(waiting -> {
            int dice = lastChance ? 2 : random.nextInt(5);
            int status = dice == 0
                    ? 503
                    : rig.post(rig.host(), waiting.provider(), waiting.notice()).status();
            // PayPal's certificate cannot be fetched while PayPal is failing.
            assertThat(status == 200
                            || dice == 0
                            || (status == 503
                                    && !lastChance
                                    && waiting.provider().equals("paypal")))
                    .as("a notice got %d", status)
                    .isTrue();
            return status == 200 && dice > 1;
        });
    }

    /**
     * @param ledger each charge's entries
     * @param overdrawn the payments that an open {@code negative_wallet} case names
     * @param over whether the last moves have been made
     */
    void check(Map<ChargeKey, List<EntriesRecord>> ledger, Set<String> overdrawn, boolean over) {
        Order order = order();
        List<Event> events = rig.core().orderReader().load(shop.id(), order.id()).history().events().stream()
                .map(StoredEvent::event)
                .toList();
        long toppedUp = 0;
        for (Payment payment : order.payments()) {
            List<Sale> sales = salesOf(payment);
            List<ChargeKey> taken = sales.stream()
                    .filter(sale -> sale.charge().isPresent())
                    .map(sale -> keyOf(payment, sale))
                    .toList();
            assertThat(order.chargesOf(payment.id()))
                    .extracting(Charge::key)
                    .as("the charges among %s", sales)
                    .containsExactlyInAnyOrderElementsOf(taken);
            // A saved card's charge that the gateway does not show waits for a person.
            boolean awaitsPerson = order.cardChargeOf(payment.id())
                            .filter(CardCharge::unsettled)
                            .isPresent()
                    && order.cases(Case.Kind.UNKNOWN_OUTCOME, payment.id()).stream()
                            .anyMatch(Case::isOpen);
            if (over || !awaitsPerson) {
                assertThat(order.status(payment))
                        .as("%s, with %s", payment, sales)
                        .isNotEqualTo(Payment.Status.PENDING);
            }
            for (ChargeKey charge : taken) {
                toppedUp -= checkLedger(order, charge, ledger.getOrDefault(charge, List.of()))
                        .getOrDefault("wallet:" + name, 0L);
            }
            List<Long> asked = events.stream()
                    .flatMap(event ->
                            event instanceof Event.OfRefund changed ? Stream.of(changed.refund()) : Stream.empty())
                    .filter(refund -> refund.charge().payment().equals(payment.id())
                            && refund.status() == OperationState.Status.SENT)
                    .map(refund -> order.refund(refund.id()).orElseThrow())
                    .distinct()
                    .map(refund -> refund.amount().minor())
                    .collect(Collectors.toCollection(ArrayList::new));
            sales.stream()
                    .flatMap(sale -> sale.transactions().stream())
                    .filter(made -> made.kind() == Transaction.Kind.REFUND && !dashboardRefunds.contains(made.number()))
                    .forEach(made -> assertThat(
                                    asked.remove(Long.valueOf(made.amount().minor())))
                            .as("a request of its own for %s", made)
                            .isTrue());
        }
        assertThat(events).filteredOn(Event.PaymentPaid.class::isInstance).hasSizeLessThanOrEqualTo(1);
        checkClosures(order, events);
        holdMoves.check(order, events, over);
        cardMoves.check(order, events);
        order.appliedCharge()
                .filter(charge ->
                        trackedSales.containsKey(charge.key().payment().value()))
                .ifPresent(wrong -> assertThat(order.cases())
                        .as("only a person lets the wrong amount pay")
                        .anyMatch(supportCase -> !supportCase.isOpen()
                                && supportCase.resolution().action() == Case.Action.ACCEPT));
        if (topUp) {
            assertThat(shop.get("/v1/wallets/" + name)
                            .expect(200)
                            .at("/balances/" + market.currency())
                            .asLong())
                    .as("the wallet")
                    .isEqualTo(toppedUp - spent);
        }
        if (toppedUp < spent) {
            assertThat(takenBack).as("only the gateway can overdraw a wallet").isTrue();
            assertThat(payments).as("a case for the overdraft").anyMatch(overdrawn::contains);
        }
    }

    /** Stock was safe to release: nothing from before a closure ever pays the order, and no payer starts anything until the merchant does. */
    private void checkClosures(Order order, List<Event> events) {
        Set<PaymentId> mayPay = new HashSet<>();
        Set<PaymentId> shown = new HashSet<>();
        boolean closed = false;
        for (Event event : events) {
            if (event instanceof Event.OrderCancelled || event instanceof Event.OrderExpired) {
                assertThat(closed).as("closed twice").isFalse();
                mayPay.clear();
                closed = true;
            } else if (event instanceof Event.OrderOpened) {
                closed = false;
            } else if (event instanceof Event.CheckoutOpened checkout) {
                shown.add(checkout.payment());
            } else if (event instanceof Event.PaymentCancelled left && left.reason() == Payment.CancelReason.FALLBACK) {
                assertThat(shown)
                        .as("fell back from a checkout that the payer can have seen")
                        .doesNotContain(left.payment());
                mayPay.remove(left.payment());
            } else if (event instanceof Event.PaymentCreated created) {
                assertThat(closed && created.byPayer())
                        .as("reopened by the payer")
                        .isFalse();
                mayPay.add(created.payment());
                closed = false;
            } else if (event instanceof Event.PaymentPaid) {
                assertThat(mayPay).as("paid after a closure").contains(event.payment());
            }
        }
        assertThat(order.isOverdue(rig.clock().instant()))
                .as("left open past its expiry")
                .isFalse();
    }

    /** Works out every account that the charge touches from the gateway's books, and returns those balances. */
    private Map<String, Long> checkLedger(Order order, ChargeKey key, List<EntriesRecord> entries) {
        Sale sale = saleOf(order, key);
        ChargeBalance balance = balanceOf(order, key);
        List<Case> cases = order.cases().stream()
                .filter(each -> each.isOpen() && chargeOf(order, each).equals(key))
                .toList();
        String context = sale + " with " + balance + " and " + cases;
        long unbooked = sale.refunded().minor()
                - balance.sum(refund -> refund.succeeded() && refund.origin() != Refund.Origin.OUTSIDE);
        if (unbooked != 0) {
            assertThat(cases)
                    .as("a case that names refunds of %d, for %s", unbooked, context)
                    .anyMatch(open ->
                            names(open, unbooked, sale, order.reportedTotals().get(key)));
        }
        if (balance.reserved() > 0) {
            assertThat(cases)
                    .as("a case that holds up a refund of %s", context)
                    .anyMatch(RandomHistory::asksAboutARefund);
        }

        long charged = sale.charge().orElseThrow().amount().minor();
        long refunded = sale.refunded().minor() - unbooked;
        long disputed = sale.disputed().minor();
        long outside = balance.sum(refund -> refund.origin() == Refund.Origin.OUTSIDE);
        long left = charged - refunded - outside - balance.reserved();
        String target = balance.charge().state() != Charge.State.APPLIED ? "held" : topUp ? "wallet:" + name : "sales";
        long recovered = target.equals("sales") ? 0 : Math.min(disputed, Math.max(0, left));
        Map<String, Long> expected = new TreeMap<>(Map.of(
                "gateway:" + order.payment(key.payment()).spec().account(),
                charged - refunded - disputed,
                target,
                recovered - Math.max(0, left),
                "excess_refunds",
                Math.max(0, -left),
                "disputes",
                disputed - recovered,
                "refunds_in_flight",
                -balance.reserved(),
                "outside",
                -outside));
        Map<String, Long> booked = new TreeMap<>();
        for (EntriesRecord entry : entries) {
            booked.merge(entry.getDebit(), entry.getAmount(), Long::sum);
            booked.merge(entry.getCredit(), -entry.getAmount(), Long::sum);
        }
        Stream.of(expected, booked).forEach(balances -> balances.values().removeIf(amount -> amount == 0));
        assertThat(booked).as("the ledger for %s", context).isEqualTo(expected);
        assertThat(cases.stream().filter(open -> open.subject().equals(key.id()) && HELD_MONEY.contains(open.kind())))
                .as("one case for as long as money is held, for %s", context)
                .hasSize(expected.containsKey("held") ? 1 : 0);
        return expected;
    }

    /** Whether a case of the charge accounts for just this much that the gateway refunded and Wasl has not booked. */
    private static boolean names(Case open, long unbooked, Sale sale, Money reportedTotal) {
        return switch (open.kind()) {
            // A larger total waits for the answer, since it may or may not include the refund.
            case UNKNOWN_OUTCOME ->
                unbooked == open.amount().minor()
                        || (unbooked > open.amount().minor() && sale.refunded().equals(reportedTotal));
            // The gateway gave no amount, so the case is for the charge's only refund, which is a part of it.
            case UNEXPLAINED_REFUND ->
                unbooked == sale.refunded().minor() && unbooked < open.amount().minor();
            default -> false;
        };
    }

    private static boolean asksAboutARefund(Case open) {
        return open.kind() == Case.Kind.UNKNOWN_OUTCOME || open.kind() == Case.Kind.UNEXPLAINED_REFUND;
    }

    private List<Case> openCases() {
        return order().cases().stream().filter(Case::isOpen).toList();
    }

    private static ChargeKey chargeOf(Order order, Case about) {
        return order.refund(new OperationId(about.subject()))
                .map(Refund::charge)
                .orElseGet(() -> new ChargeKey(about.payment(), about.subject()));
    }

    private static ChargeBalance balanceOf(Order order, ChargeKey charge) {
        return order.balanceOf(order.charge(charge).orElseThrow());
    }

    private ChargeKey keyOf(Payment payment, Sale sale) {
        return new ChargeKey(
                payment.id(), shop.gateway(payment.spec().provider()).chargeId(sale));
    }

    private Sale saleOf(Order order, ChargeKey charge) {
        Payment payment = order.payment(charge.payment());
        return salesOf(payment).stream()
                .filter(sale ->
                        sale.charge().isPresent() && keyOf(payment, sale).equals(charge))
                .findFirst()
                .orElseThrow();
    }

    Order order() {
        return rig.core().orderReader().named(shop.id(), new OrderName(name)).order();
    }

    List<Sale> salesOf(Payment payment) {
        Till till = shop.gateway(payment.spec().provider()).till();
        if (trackedSales.containsKey(payment.id().value())) {
            return till.find(trackedSales.get(payment.id().value())).stream().toList();
        }
        return payment.checkouts().stream()
                .flatMap(checkout -> till.find(checkout.reference()).stream())
                .toList();
    }

    long part() {
        return market.price() / 4 * (1 + random.nextInt(2));
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    void ask(String move, Reply reply) {
        JsonNode answer = reply.json();
        moves.add(move + " " + answer.path("amount") + ": " + reply.problem().strip());
        assertThat(reply.status()).isIn(200, 201, 202, 409, 422);
    }

    void note(String move, Optional<Transaction> made) {
        moves.add(move + (made.isPresent() ? "" : " (impossible)"));
    }

    @Override
    public String toString() {
        return label + " " + moves;
    }
}
