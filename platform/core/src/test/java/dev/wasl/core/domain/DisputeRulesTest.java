package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.wasl.core.support.Rejection.Code;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.notice.Fact.DisputeStatus;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisputeRulesTest extends InMemoryOrder {
    private final PaymentId payment = payment().create();

    @ParameterizedTest
    @CsvSource({
        "WARNING, dispute.updated, 0",
        "OPEN, dispute.opened, 4000",
        "LOST, dispute.closed, 4000",
        "WON, dispute.closed, 0"
    })
    void theGatewayKeepsTheMoneyWhileADisputeIsOpenOrLostAndTheSaleStays(
            DisputeStatus status, String event, long kept) {
        charge(payment, "c", 10_000);
        hear(payment, disputed("c", 4_000, status));

        assertThat(emitted()).isEqualTo(kept == 0 ? List.of(event) : List.of(event, "case.opened"));
        assertThat(balances()).containsEntry("gateway:1", 10_000 - kept).containsEntry("sales", -10_000L);
        assertThat(status(payment)).isEqualTo(Payment.Status.PAID);
    }

    @Test
    void theGatewaysWordOnlyMovesForward() {
        charge(payment, "c", 10_000);
        hear(payment, disputed("c", 4_000, DisputeStatus.OPEN));
        hear(payment, disputed("c", 5_000, DisputeStatus.OPEN));
        assertThat(emitted()).containsExactly("dispute.updated");
        assertIgnored(
                payment,
                disputed("c", 5_000, DisputeStatus.OPEN),
                disputed("c", 4_000, DisputeStatus.OPEN),
                disputed("c", 6_000, DisputeStatus.WARNING));
        assertLedger("disputes=5000, gateway:1=5000, sales=-10000");

        hear(payment, disputed("c", 5_000, DisputeStatus.WON));
        assertIgnored(payment, disputed("c", 5_000, DisputeStatus.LOST));
        assertLedger("gateway:1=10000, sales=-10000");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        # entered first for 4000, entered next, its amount, the status and amount that stand, the event
        OPEN, OPEN, 4000, OPEN, 4000,
        OPEN, OPEN, 3000, OPEN, 3000, dispute.updated
        OPEN, WON,  4000, WON,  4000, dispute.closed
        WON,  LOST, 4000, LOST, 4000, dispute.closed
        LOST, WON,  3000, WON,  3000, dispute.closed
        LOST, OPEN, 4000, LOST, 4000,
        """)
    void aPersonMayCorrectTheAmountOrTheVerdict(
            DisputeStatus first, DisputeStatus next, long amount, DisputeStatus status, long stands, String event) {
        charge(payment, "c", 10_000);
        enter("CB", 4_000, first);

        assertThat(enter("CB", amount, next)).isEqualTo(payment.value());
        assertThat(order().disputes())
                .extracting(Dispute::status, Dispute::amount)
                .containsExactly(tuple(status, egp(stands)));
        assertThat(emitted())
                .filteredOn(type -> type.startsWith("dispute."))
                .isEqualTo(Stream.ofNullable(event).toList());
        assertThat(openCases())
                .isEqualTo(order().disputes().get(0).holdsMoney() ? List.of(Case.Kind.DISPUTE) : List.of());
    }

    @Test
    void anEarlierStageWithAnotherAmountIsRefused() {
        charge(payment, "c", 10_000);
        enter("CB", 4_000, DisputeStatus.LOST);

        assertRejected(Code.INVALID_STATE, "already lost", () -> enter("CB", 3_000, DisputeStatus.OPEN));
    }

    @Test
    void enteredDisputesCannotTakeMoreThanTheCharge() {
        charge(payment, "c", 10_000);
        enter("won", 9_000, DisputeStatus.WON);
        enter("first", 4_000, DisputeStatus.OPEN);
        enter("second", 6_000, DisputeStatus.OPEN);

        assertThatThrownBy(() -> enter("second", 6_001, DisputeStatus.OPEN))
                .isInstanceOf(InvalidField.class)
                .hasMessageContaining("at most 6000");
        assertLedger("disputes=10000, sales=-10000");
    }

    @Test
    void anEnteredDisputeFallsOnTheChargeThatPaidOrElseOnTheFirst() {
        charge(payment, "short", 9_000);
        enter("first", 1_000, DisputeStatus.OPEN);
        charge(payment, "c", 10_000);
        enter("second", 2_000, DisputeStatus.OPEN);

        assertThat(order().disputes())
                .extracting(dispute -> dispute.charge().id())
                .containsExactly("short", "c");
        assertLedger("disputes=2000, gateway:1=16000, held=-8000, sales=-10000");
    }

    @Test
    void onlyMoneyThatAGatewayTookCanBeDisputed() {
        wallets.put("u7", 10_000L);
        for (PaymentId uncharged : List.of(payment, payment().from("u7").create())) {
            assertRejected(
                    Code.INVALID_STATE,
                    "no gateway has taken money",
                    () -> take(new DisputeRules.Enter(uncharged, "CB", 1, DisputeStatus.OPEN)));
        }
    }

    private String enter(String reference, long amount, DisputeStatus status) {
        return take(new DisputeRules.Enter(payment, reference, amount, status));
    }
}
