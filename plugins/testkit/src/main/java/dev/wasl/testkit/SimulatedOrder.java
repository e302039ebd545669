package dev.wasl.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One checkout at a simulator, and what Wasl would know of it by each path. */
final class SimulatedOrder<S> {
    private static final int MOST_PAGES = 10;

    private final Provider<S> provider;
    private final SimulatedGateway<S> gateway;
    private final SimulatedGateway.Opened opened;

    /**
     * One way to learn of the order.
     *
     * @param current whether it must know of the latest change; notices need not, if the gateway sent none for it
     */
    record Source(String name, List<Finding> findings, boolean current) {}

    SimulatedOrder(Provider<S> provider, Checkouts.Purchase purchase) {
        this(new SimulatedGateway<>(provider), purchase);
    }

    SimulatedOrder(SimulatedGateway<S> gateway, Checkouts.Purchase purchase) {
        this(gateway, gateway.open(purchase));
    }

    SimulatedOrder(SimulatedGateway<S> gateway, SimulatedGateway.Opened opened) {
        this.provider = gateway.merchant().provider();
        this.gateway = gateway;
        this.opened = opened;
    }

    SimulatedGateway.Opened opened() {
        return opened;
    }

    SimulatedGateway<S> gateway() {
        return gateway;
    }

    Sale sale() {
        return gateway.till().find(opened.sale()).orElseThrow();
    }

    String chargeId() {
        return provider.simulator().orElseThrow().chargeId(sale());
    }

    SimulatedOrder<S> attempt(Transaction.Status result) {
        assertThat(gateway.till().attempt(opened.sale(), result))
                .as("an attempt at an open sale")
                .isPresent();
        return this;
    }

    /** The payer pays, and the plugin confirms if the gateway needs that. */
    SimulatedOrder<S> pay() {
        attempt(Transaction.Status.SUCCEEDED);
        if (sale().approval().isPresent()) {
            assertThat(Outcomes.done(confirm("cnf_paid", approval())).status())
                    .as("the confirmation")
                    .isEqualTo(
                            sale().rules().contains(Sale.Rule.HOLD)
                                    ? Confirmations.Status.AUTHORIZED
                                    : Confirmations.Status.CHARGED);
        }
        return this;
    }

    Fact.Approved approval() {
        List<Fact.Approved> approvals = Findings.facts(Outcomes.done(inquire(null)), Fact.Approved.class)
                .distinct()
                .toList();
        assertThat(approvals)
                .as("the approvals that an inquiry finds")
                .map(Fact.Approved::amount)
                .containsExactly(sale().amount());
        return approvals.get(0);
    }

    Outcome<Confirmations.Receipt> confirm(String id, Fact.Approved approval) {
        Confirmations<S> confirmations = provider.confirmations()
                .orElseThrow(() -> new AssertionError("the sale needs a confirmation, and the plugin has none"));
        Confirmations.Request request = new Confirmations.Request(
                id, approval.id(), sale().amount(), opened.key(), sale().rules().contains(Sale.Rule.HOLD));
        return call(() -> confirmations.confirm(gateway.account(), request)).map(receipt -> {
            List<Finding> findings = matched(gateway.storable("a confirmation's evidence", receipt.answer()));
            if (receipt.status() == Confirmations.Status.CHARGED) {
                assertThat(sale().charge())
                        .withFailMessage("a confirmation that took no money was read as charged")
                        .isPresent();
                assertCharged(new Source("the confirmation", findings, true));
            }
            return receipt;
        });
    }

    Outcome<Refunds.Receipt> refund(String id, long minor) {
        Refunds.Request request = new Refunds.Request(
                id,
                chargeId(),
                sale().amount().withMinor(minor),
                opened.key(),
                URI.create(TestAccount.BASE_URL + "/webhooks/" + provider.id()),
                sale().amount());
        return call(() -> provider.refunds().orElseThrow().refund(gateway.account(), request));
    }

    /** The findings of a capture or release that would reach this order. */
    Outcome<List<Finding>> endHold(Function<Account<S>, Outcome<Inquiries.Answer>> request) {
        return call(() -> request.apply(gateway.account()))
                .map(answer -> matched(gateway.storable("the evidence of a capture or release", answer)));
    }

    /** The findings of an inquiry that would reach this order. */
    Outcome<List<Finding>> inquire(@Nullable String transactionId) {
        return inquire(opened.key(), transactionId, sale().amount());
    }

    Outcome<List<Finding>> inquire(CheckoutKey key, @Nullable String transactionId, Money amount) {
        return gateway.ask(new Inquiries.Question(key, transactionId, List.of(), amount))
                .map(this::matched);
    }

    Outcome<?> cancel() {
        return provider.cancellations().orElseThrow().cancel(gateway.account(), opened.key());
    }

    List<Source> sources() {
        List<Source> sources = new ArrayList<>();
        if (!gateway.notices().isEmpty()) {
            sources.add(new Source(
                    "notices, and the inquiries that they prompt", byNotices(), gateway.announcedLastChange()));
        }
        if (provider.inquiries().isPresent()) {
            sources.add(new Source("an inquiry", Outcomes.done(inquire(null)), true));
        }
        return sources;
    }

    void assertCharged() {
        List<Source> sources = sources();
        assertThat(sources).as("ways to learn of a payment").isNotEmpty();
        sources.forEach(this::assertCharged);
    }

    /** No source gives a fact of this kind. */
    void assertNo(Class<? extends Fact> kind, String when) {
        sources()
                .forEach(source -> assertThat(Findings.facts(source.findings(), kind))
                        .as("%s, by %s", when, source.name())
                        .isEmpty());
    }

    /** As the core counts: the larger of the total and the sum of refunds. "Some" will do for a part. */
    void assertRefunded(long minor) {
        assertThat(sale().refunded().minor()).as("what the gateway refunded").isEqualTo(minor);
        String charge = chargeId();
        for (Source source : sources()) {
            assertCharged(source);
            List<Finding> findings = source.findings();
            long total = Findings.facts(findings, Fact.RefundedTotal.class)
                    .filter(fact -> fact.charge().equals(charge))
                    .mapToLong(fact -> fact.total().minor())
                    .max()
                    .orElse(0);
            long sum = Findings.facts(findings, Fact.Refunded.class)
                    .filter(fact -> fact.charge().equals(charge) && fact.status() == Fact.RefundStatus.SUCCEEDED)
                    .map(fact -> Map.entry(fact.id(), fact.amount().minor()))
                    .distinct()
                    .mapToLong(Map.Entry::getValue)
                    .sum();
            boolean some = Findings.facts(findings, Fact.RefundedSome.class)
                    .anyMatch(fact -> fact.charge().equals(charge));
            boolean partial = minor > 0 && minor < sale().amount().minor();
            assertThat(Math.max(total, sum))
                    .as("refunded from %s by %s", charge, source.name())
                    .isBetween(!source.current() || (some && partial) ? 0 : minor, minor);
        }
    }

    List<Reports.Line> reported(Reports<S> reports) {
        List<Reports.Line> lines = new ArrayList<>();
        String cursor = null;
        for (int pages = 0; pages < MOST_PAGES; pages++) {
            Reports.Page page = Outcomes.done(reports.page(
                    gateway.account(),
                    new Reports.Request(
                            SimulatedGateway.NOW.minusSeconds(3600), SimulatedGateway.NOW.plusSeconds(3600), cursor)));
            lines.addAll(page.lines());
            cursor = page.next();
            if (cursor == null) {
                return lines;
            }
        }
        throw new AssertionError("the report of one order has more than " + MOST_PAGES + " pages");
    }

    /** The reason for a failure is stored too, and by default it quotes the gateway's answer. */
    private <T> Outcome<T> call(Supplier<Outcome<T>> call) {
        Outcome<T> outcome = Outcomes.caught(call);
        if (!(outcome instanceof Outcome.Done)) {
            gateway.traffic()
                    .assertNoTokenIn(
                            "the reason for a failure",
                            gateway.masked(outcome.toString()),
                            List.of(Finding.of(List.copyOf(names()), List.of())));
        }
        return outcome;
    }

    private void assertCharged(Source source) {
        List<Fact> charges = Findings.facts(source.findings(), Fact.Charged.class)
                .map(Findings::essence)
                .toList();
        if (source.current() || !charges.isEmpty()) {
            assertThat(charges)
                    .as("charges that reach the order by %s", source.name())
                    .containsOnly(new Fact.Charged(
                            chargeId(), sale().charge().orElseThrow().amount()));
        }
    }

    /** A hint prompts an inquiry, and so does the lead of a finding that matches no payment. */
    private List<Finding> byNotices() {
        List<Finding> heard = gateway.heard();
        List<Finding> matched = matched(heard);
        List<Finding> all = new ArrayList<>(heard);
        for (Finding finding : heard) {
            List<Fact.Hint> hints =
                    Findings.facts(List.of(finding), Fact.Hint.class).toList();
            boolean led = !matched.contains(finding) && names().contains(finding.lead());
            if (led || matched.contains(finding)) {
                (led && hints.isEmpty() ? List.of(new Fact.Hint(null)) : hints)
                        .forEach(hint -> all.addAll(Outcomes.done(inquire(hint.transactionId()))));
            }
        }
        return matched(all);
    }

    private Set<String> names() {
        Set<String> names = new HashSet<>(opened.references());
        names.add(opened.key().reference());
        return names;
    }

    /** A finding matches by a reference that Wasl knows, and links its others; one that was parked then matches too. */
    private List<Finding> matched(List<Finding> findings) {
        Set<String> known = names();
        Predicate<Finding> matches = finding -> !Collections.disjoint(finding.references(), known);
        for (int round = 0; round < findings.size(); round++) {
            findings.stream().filter(matches).toList().forEach(finding -> known.addAll(finding.references()));
        }
        return findings.stream().filter(matches).toList();
    }
}
