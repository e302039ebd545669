package dev.wasl.server.statement;

import static dev.wasl.server.statement.Books.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.server.host.Host;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.RigTest;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With no notice and no person, each day is compared and what was missed is found. */
@Tag("slow")
class DailyRunTest extends RigTest {
    private Books books;

    @AfterEach
    void closeShop() {
        rig.reconfigure(whole -> rig.sectionOf(shop).put("reconcile", "manual"));
    }

    /** A shop with one account, on its first day. */
    private LocalDate open(String provider) {
        shop = rig.addShop("endpoints", List.of());
        books = new Books(rig, shop);
        LocalDate first = books.tomorrowAt(12);
        rig.reconfigure(whole -> {
            rig.sectionOf(shop).put("reconcile", "daily");
            rig.sectionOf(shop, "providers").keySet().retainAll(Set.of(provider));
        });
        return first;
    }

    private List<JsonNode> runs() {
        return shop.list("/v1/reconciliations");
    }

    @EachProvider
    void aRefundWhoseNoticeWasLostIsFound(String provider) {
        open(provider);
        String payment = shop.paid(provider);
        books.tomorrowAt(12);
        books.refundUnheard(payment, 15_000);

        books.tomorrowAt(2);
        assertThat(shop.status(payment)).isEqualTo("paid");
        rig.pass(Duration.ofHours(1));
        assertThat(shop.status(payment)).isEqualTo("refunded");

        books.tomorrowAt(12);
        assertThat(runs()).allMatch(run -> run.get("status").asText().equals("equal"));
        assertThat(runs().stream()
                        .mapToLong(run -> run.get("repaired").asLong())
                        .sum())
                .isEqualTo(1);
        assertThat(shop.list("/v1/cases")).isEmpty();
    }

    @Test
    void hostsThatStartTogetherCatchUpOnEachMissedDayOnce() {
        LocalDate first = open("paymob");
        String payment = shop.paid("paymob");
        books.refundUnheard(payment, 3000);
        books.refundUnheard(payment, 2000);
        rig.stop(rig.host());

        rig.clock().advance(Duration.ofDays(4));
        List<Host> hosts = AtOnce.run(2, i -> rig.addHost());
        rig.settle();
        rig.stop(hosts.get(0));

        assertThat(runs().stream().map(run -> run.get("date").asText()))
                .containsExactlyInAnyOrderElementsOf(first.datesUntil(first.plusDays(4))
                        .map(LocalDate::toString)
                        .toList());
        assertThat(shop.payment(payment).get("amount_refunded").asLong()).isEqualTo(5000);
        // The two refunds were booked as one, four days late, and that day's report has neither.
        books.tomorrowAt(12);
        assertThat(runs()).allMatch(run -> run.get("status").asText().equals("equal"));
    }

    @Test
    void theReportBooksFeesOnceAndShowsWhatOnlyOneSideHas() {
        LocalDate day = open("stripe");
        shop.paid("stripe");
        FakeGateway<?> stripe = shop.gateway("stripe");
        long foreign = stripe.openForeign(Money.of(7000, "EGP")).sale().number();
        stripe.till().attempt(foreign, Transaction.Status.SUCCEEDED);

        books.tomorrowAt(12);
        books.tomorrowAt(12);

        assertThat(runs().stream().map(Books::outcome)).containsExactly("different 1", "different 1", "equal 0");
        assertThat(books.differences(runs().get(0)))
                .containsExactly("missing_here charge "
                        + stripe.chargeId(stripe.till().find(foreign).orElseThrow()) + " null 7000");
        assertThat(books.cases()).hasSize(1);
        assertThat(books.report(day).at("/0/fees").asLong()).isEqualTo(450);
    }

    @Test
    void aGatewayThatStaysDownEndsInACaseAndOneThatComesBackDoesNot() {
        LocalDate day = open("stripe");
        rig.reconfigure(whole -> rig.sectionOf(shop).put("reconcile", "manual"));
        shop.gateway("stripe").intercept((request, gateway) -> Http.Response.json(503, Map.of()));

        assertThat(books.askTheGateway("stripe", day).get("status").asText()).isEqualTo("running");
        for (int hour = 0; hour < 25; hour++) {
            rig.clock().advance(Duration.ofHours(1));
            rig.settle();
        }
        assertThat(outcome(runs().get(0))).isEqualTo("failed 0");
        assertThat(books.cases()).singleElement().asString().contains("could not reconcile stripe");

        books.askTheGateway("stripe", day);
        shop.gateway("stripe").behave();
        rig.pass(Duration.ofSeconds(2));
        assertThat(outcome(runs().get(1))).isEqualTo("equal 0");
        assertThat(books.cases()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {23, 25})
    void aDayOnWhichCairosClocksChangeIsCleanAndWhole(int hours) {
        MerchantDay day = new MerchantDay(LocalDate.ofInstant(rig.clock().instant(), Books.CAIRO), Books.CAIRO).plus(3);
        while (Duration.between(day.start(), day.end()).toHours() != hours) {
            day = day.plus(1);
        }
        rig.clock().set(day.plus(-2).start());
        open("stripe");
        for (Instant edge : List.of(day.start(), day.end())) {
            for (Instant time : List.of(edge.minusSeconds(1), edge)) {
                rig.clock().set(time);
                shop.paid("stripe");
            }
        }

        books.tomorrowAt(12);

        assertThat(runs().stream().map(Books::outcome)).containsExactly("equal 1", "equal 1", "equal 2", "equal 1");
        assertThat(books.report(day.date()).at("/0/gross").asLong()).isEqualTo(30_000);
    }
}
