package dev.wasl.core.payments;

import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.gateways.AccountHealth;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.WayAccount;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Checkouts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works out the ways in which a payer can pay an order. It calls no gateway. */
public record Choices(Payments payments, AccountHealth health, Environment environment) {
    private static final Logger LOG = LoggerFactory.getLogger(Choices.class);

    /** Empty if no account can take the order, or it has no page. */
    public List<Choice> of(StoredOrder stored) {
        Order order = stored.order();
        OrderSpec spec = order.spec().orElse(null);
        Merchant merchant = environment.merchant(order.merchant()).orElse(null);
        if (spec == null || merchant == null || merchant.held() || merchant.suspended()) {
            return List.of();
        }
        PersonalDetails given = stored.detailsOf(spec);
        List<Choice> choices = new ArrayList<>();
        (merchant.ways().isEmpty() ? offeredWays(merchant, spec.providers()) : merchant.ways())
                .forEach((way, listed) -> {
                    List<Choice.Route> routes = drawn(listed, spec.token().hashCode()).stream()
                            .filter(entry -> spec.allows(entry.provider()))
                            .flatMap(entry -> Stream.ofNullable(
                                            merchant.accounts().get(entry.provider()))
                                    .flatMap(account -> methodsFor(way, entry, account)
                                            .filter(offered -> fits(offered, spec))
                                            .limit(1)
                                            .flatMap(offered -> route(
                                                    account,
                                                    offered.method() == null ? spec.method() : offered.method(),
                                                    spec,
                                                    given)
                                                    .stream())))
                            .sorted(Comparator.comparing(route -> !hasOpenCheckout(order, route)))
                            .toList();
                    if (!routes.isEmpty()) {
                        choices.add(new Choice(way, routes));
                    }
                });
        return choices;
    }

    /** Cards come first and wallets second. Accounts are in the order of the order's {@code providers}, or else of their ids. */
    public static Map<String, List<WayAccount>> offeredWays(Merchant merchant, List<String> providers) {
        Map<String, List<WayAccount>> ways = new LinkedHashMap<>();
        ways.put(Checkouts.Way.CARD, new ArrayList<>());
        ways.put(Checkouts.Way.MOBILE_WALLET, new ArrayList<>());
        merchant.accounts().values().stream()
                .sorted(Comparator.comparing(account -> providers.indexOf(account.providerId())))
                .forEach(account -> waysOf(account).stream()
                        .map(Checkouts.Way::name)
                        .distinct()
                        .forEach(way -> ways.computeIfAbsent(way, any -> new ArrayList<>())
                                .add(new WayAccount(account.providerId(), null, WayAccount.IN_ORDER))));
        return ways;
    }

    /** A weighted list is shuffled by the seed, so that a second click on one order takes the same account. */
    static List<WayAccount> drawn(List<WayAccount> listed, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<WayAccount> left = new ArrayList<>(listed);
        List<WayAccount> drawn = new ArrayList<>();
        for (long total = listed.stream().mapToLong(WayAccount::weight).sum(); total > 0; ) {
            int index = 0;
            for (long point = random.nextLong(total); point >= left.get(index).weight(); index++) {
                point -= left.get(index).weight();
            }
            total -= left.get(index).weight();
            drawn.add(left.remove(index));
        }
        drawn.addAll(left);
        return drawn;
    }

    /** An account that is listed for a way which its plugin does not name gets its default method. */
    private static Stream<Checkouts.Way> methodsFor(String way, WayAccount entry, GatewayAccount<?> account) {
        List<Checkouts.Way> named = waysOf(account).stream()
                .filter(offered -> offered.name().equals(way))
                .toList();
        return entry.method() != null || named.isEmpty()
                ? Stream.of(new Checkouts.Way(way, entry.method()))
                : named.stream();
    }

    private static boolean fits(Checkouts.Way offered, OrderSpec spec) {
        return spec.method() == null
                || offered.method() == null
                || spec.method().equals(offered.method());
    }

    /** One plugin's failure must not take the other accounts off the page. */
    private static List<Checkouts.Way> waysOf(GatewayAccount<?> account) {
        try {
            return account.ways();
        } catch (RuntimeException | LinkageError e) {
            LOG.error("The plugin of {} failed to name its ways: {}", account, account.describe(e));
            return List.of();
        }
    }

    /** The plugin is shown a sample of each detail that it misses, until it is content or refuses something else. */
    private Optional<Choice.Route> route(
            GatewayAccount<?> account, @Nullable String method, OrderSpec spec, PersonalDetails given) {
        Set<Detail> needs = EnumSet.noneOf(Detail.class);
        while (true) {
            PersonalDetails details = given.with(
                    Detail.customer(detail -> needs.contains(detail) ? detail.sample() : detail.of(given.customer()))
                            .withId(given.customer().id()));
            try {
                payments.offer(account, details.purchase(spec.order().value(), spec.terms(), method, spec.locale()));
                break;
            } catch (Rejection overloaded) {
                return Optional.of(new Choice.Route(account, method, needs, true));
            } catch (InvalidField refusal) {
                Optional<Detail> missing =
                        Detail.refusedBy(refusal).filter(detail -> detail.of(given.customer()) == null);
                if (missing.isEmpty()) {
                    return Optional.empty();
                }
                if (!needs.add(missing.get())) {
                    // It dislikes the sample, and may well take the payer's own.
                    break;
                }
            }
        }
        return Optional.of(new Choice.Route(account, method, needs, health.isSkipped(account)));
    }

    /** Such an account is tried first, so that a payer who comes back does not get a second checkout. */
    private static boolean hasOpenCheckout(Order order, Choice.Route route) {
        return order.payments().stream()
                .anyMatch(payment -> payment.spec().account() == route.account().id()
                        && (route.method() == null
                                || route.method().equals(payment.spec().method()))
                        && payment.hasCheckout()
                        && order.isPayable(payment));
    }
}
