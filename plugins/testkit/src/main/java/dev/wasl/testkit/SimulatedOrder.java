package dev.wasl.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One checkout at a simulator, and what Wasl would know of it by each path. */
final class SimulatedOrder<S> {
    private static final int MOST_PAGES = 10;

    private final Provider<S> provider;
    private final SimulatedGateway<S> gateway;
    private final SimulatedGateway.Opened opened;

    SimulatedOrder(Provider<S> provider, Checkouts.Purchase purchase) {
        this.provider = provider;
        this.gateway = new SimulatedGateway<>(provider);
        this.opened = gateway.open(purchase);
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

    Outcome<Refunds.Receipt> refund(String id, long minor) {
        return provider.refunds()
                .orElseThrow()
                .refund(
                        gateway.account(),
                        new Refunds.Request(id, chargeId(), sale().amount().withMinor(minor), opened.key()));
    }

    Outcome<?> cancel() {
        return provider.cancellations().orElseThrow().cancel(gateway.account(), opened.key());
    }

    /** The findings that would reach this order, by the name of their path. */
    Map<String, List<Finding>> paths() {
        Map<String, List<Finding>> paths = new LinkedHashMap<>();
        List<Finding> heard = matched(gateway.heard());
        if (!gateway.notices().isEmpty()) {
            Stream<Finding> prompted = Findings.facts(heard, Fact.Hint.class)
                    .flatMap(hint -> gateway.ask(opened.key(), hint.transactionId()).stream());
            paths.put(
                    "notices, and the inquiries that they prompt",
                    matched(Stream.concat(heard.stream(), prompted).toList()));
        }
        if (provider.inquiries().isPresent()) {
            paths.put("an inquiry", matched(gateway.ask(opened.key(), null)));
        }
        assertThat(paths).as("ways to learn of a payment").isNotEmpty();
        return paths;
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

    /** A finding matches by a reference that Wasl knows, and links its others; one that was parked then matches too. */
    private List<Finding> matched(List<Finding> findings) {
        Set<String> known = new HashSet<>(opened.references());
        known.add(opened.key().reference());
        Predicate<Finding> matches = finding -> !Collections.disjoint(finding.references(), known);
        for (int round = 0; round < findings.size(); round++) {
            findings.stream().filter(matches).toList().forEach(finding -> known.addAll(finding.references()));
        }
        return findings.stream().filter(matches).toList();
    }
}
