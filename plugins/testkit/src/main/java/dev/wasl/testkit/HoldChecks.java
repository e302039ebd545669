package dev.wasl.testkit;

import static dev.wasl.testkit.Checks.check;
import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.HoldStatus;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.simulator.Till;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** @param purchase one that asks for a hold */
record HoldChecks<S>(Provider<S> provider, Checkouts.Purchase purchase) {
    Stream<DynamicTest> all() {
        return Checks.when(
                provider.holds().isPresent() && provider.checkouts().isPresent(),
                check("a hold takes no money, and is reported with its amount", this::place),
                check("a capture takes the whole hold or the part that was asked", this::capture),
                check("a capture of a released hold takes nothing", this::captureTooLate),
                check("a release takes nothing, and is safe to repeat", this::release),
                check("a capture or void at the gateway's dashboard is reported", this::dashboard),
                check("a capture whose reply is lost is unknown, and made once", this::loseCapture),
                check("a release whose reply is lost is unknown", this::loseRelease),
                check("a capture with an unclear status is unknown", this::unclear));
    }

    private void place() {
        Held held = new Held();
        held.order.assertNo(Fact.Charged.class, "charges after a hold");
        held.assertStatus(HoldStatus.OPEN);
        provider.reports()
                .ifPresent(reports -> assertThat(held.order.reported(reports))
                        .as("the report after a hold")
                        .isEmpty());
    }

    private void capture() {
        for (long minor : List.of(whole(), part())) {
            Held held = new Held();
            List<Finding> answer = done(held.capture(minor));
            assertThat(held.order.sale().held()).as("what the gateway took").isEqualTo(minor);
            assertThat(Findings.facts(answer, Fact.Charged.class).map(Findings::essence))
                    .as("the charge in the capture's answer")
                    .isSubsetOf(new Fact.Charged(
                            held.order.chargeId(), purchase.amount().withMinor(minor)));
            held.order.assertCharged();
            if (held.order.sale().hold().isPresent()) {
                assertThat(holds().keepsRest())
                        .withFailMessage("the rest of the hold stays held, and keepsRest() is false")
                        .isTrue();
                assertThat(Findings.facts(answer, Fact.Authorized.class).map(Fact.Authorized::status))
                        .as("the hold in the capture's answer, while its rest is held")
                        .isSubsetOf(HoldStatus.OPEN);
                held.assertStatus(HoldStatus.OPEN);
                done(held.release(whole() - minor));
            }
            assertThat(held.order.sale().hold()).as("what is still held").isEmpty();
            assertThat(held.order.sale().held()).as("what the gateway kept").isEqualTo(minor);
            held.assertStatus(HoldStatus.CAPTURED);
            provider.reports()
                    .ifPresent(reports -> assertThat(held.order.reported(reports))
                            .as("the report")
                            .map(line -> line.amount().minor())
                            .containsExactly(minor));
            if (provider.refunds().isPresent()) {
                done(held.order.refund("re_1", minor));
                held.order.assertRefunded(minor);
            }
        }
    }

    private void captureTooLate() {
        Held held = new Held();
        held.till().release(held.order.sale().number());
        assertThat(held.capture(whole())).as("the capture").isNotInstanceOf(Outcome.Done.class);
    }

    private void release() {
        Held held = new Held();
        done(held.release(whole()));
        assertThat(held.order.sale().hold()).as("what is still held").isEmpty();
        held.release(whole());
        held.order.assertNo(Fact.Charged.class, "charges after a release");
        held.assertStatus(HoldStatus.RELEASED);
    }

    private void dashboard() {
        Held captured = new Held();
        captured.till().capture(captured.order.sale().number(), part(), null);
        captured.order.assertCharged();
        Held voided = new Held();
        voided.till().release(voided.order.sale().number());
        voided.assertStatus(HoldStatus.RELEASED);
    }

    private void loseCapture() {
        UnclearAnswers.losses().forEach((name, fault) -> {
            Held held = new Held();
            UnclearAnswers.assertUnknown(
                    name, UnclearAnswers.spoil(held.order.gateway(), fault, () -> held.capture(part())));
            if (!holds().resendWindow().isZero()) {
                done(held.capture(part()));
            }
            assertThat(held.order.sale().held()).as("what the gateway took").isEqualTo(part());
            held.order.assertCharged();
        });
    }

    private void loseRelease() {
        UnclearAnswers.losses().forEach((name, fault) -> {
            Held held = new Held();
            UnclearAnswers.assertUnknown(
                    name, UnclearAnswers.spoil(held.order.gateway(), fault, () -> held.release(whole())));
        });
    }

    private void unclear() {
        Rewording.UNCLEAR.forEach(word -> {
            Held held = new Held();
            UnclearAnswers.assertUnknown(
                    "the status '" + word + "'",
                    UnclearAnswers.spoil(held.order.gateway(), Rewording.saying(word), () -> held.capture(whole())));
        });
    }

    private Holds<S> holds() {
        return provider.holds().orElseThrow();
    }

    private long whole() {
        return purchase.amount().minor();
    }

    /** In whole major units where it can be, since some gateways take no others. */
    private long part() {
        return whole() >= 2000 ? whole() / 2000 * 1000 : whole() / 2;
    }

    /** An order whose payer has placed the hold. */
    private final class Held {
        private final SimulatedOrder<S> order = new SimulatedOrder<>(provider, purchase).pay();
        private final String id;

        Held() {
            assertThat(order.sale().hold())
                    .withFailMessage("the purchase asked for a hold, and the gateway took the money or holds none")
                    .isPresent();
            id = order.sources().stream()
                    .flatMap(source -> Findings.facts(source.findings(), Fact.Authorized.class))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("nothing reports the hold as Fact.Authorized"))
                    .id();
        }

        Till till() {
            return order.gateway().till();
        }

        Outcome<List<Finding>> capture(long minor) {
            return order.endHold(account -> holds().capture(account, request("cap_1", minor)));
        }

        Outcome<List<Finding>> release(long minor) {
            return order.endHold(account -> holds().release(account, request("rel_1", minor)));
        }

        /** Of two statuses the later wins. A notice may leave it to the charge to say that the hold was captured. */
        void assertStatus(HoldStatus expected) {
            for (SimulatedOrder.Source source : order.sources()) {
                List<Fact.Authorized> reported =
                        Findings.facts(source.findings(), Fact.Authorized.class).toList();
                assertThat(reported)
                        .as("the hold, by %s", source.name())
                        .allMatch(hold -> hold.id().equals(id) && hold.amount().equals(purchase.amount()));
                boolean shownByCharge = expected == HoldStatus.CAPTURED
                        && Findings.facts(source.findings(), Fact.Charged.class)
                                .anyMatch(charge -> charge.amount().equals(purchase.amount()));
                if (source.current() && !shownByCharge) {
                    assertThat(reported.stream().map(Fact.Authorized::status).max(Comparator.naturalOrder()))
                            .as("the hold's status, by %s", source.name())
                            .contains(expected);
                }
            }
        }

        private Holds.Request request(String requestId, long minor) {
            return new Holds.Request(
                    requestId,
                    id,
                    purchase.amount().withMinor(minor),
                    purchase.amount(),
                    order.opened().key(),
                    URI.create(TestAccount.BASE_URL + "/webhooks/" + provider.id()));
        }
    }
}
