package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.OperationCommands.GrantPermit;
import dev.wasl.core.domain.OperationCommands.MarkUnknownAfterRestore;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.RefundStatus;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After a restore, the gateway may have done more than the order's history shows. */
class RestoreRulesTest extends InMemoryOrder {
    private final PaymentId payment = paid();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRefundFromBeforeItIsNeverSentAgain(boolean permitted) {
        OperationId id = requestRefund(payment, 3_000L);
        if (permitted) {
            take(new GrantPermit(id, "first", Duration.ofDays(1)));
        }
        take(new MarkUnknownAfterRestore(id));

        assertThat(state(id))
                .extracting(OperationState::status, OperationState::permit)
                .containsExactly(Status.UNKNOWN, null);
        assertIgnored(afterRestore(id, false, true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ACCEPTED", "SUCCEEDED", "FAILED"})
    void oneThatTheGatewayHadAnsweredStaysAsItIs(Status answer) {
        OperationId id = requestRefund(payment, 3_000L);
        send(id, done(answer, "g"));

        assertIgnored(new MarkUnknownAfterRestore(id));
    }

    @Test
    void refundsThatOnlyTheGatewayKnewStopRequestsUpToTheirAmount() {
        hear(payment, refunded("g", 1_000, RefundStatus.SUCCEEDED), total("c", 3_000));

        assertThat(Stream.of(3_001L, 2_000L, 1_000L, 1L).map(minor -> isWithheld(minor, true)))
                .containsExactly(false, true, true, false);
    }

    @Test
    void aRefundThatFailedOrThatWaslKnewStopsNothing() {
        hear(payment, refunded("g", 3_000, RefundStatus.FAILED));
        send(requestRefund(payment, 3_000L), done(Status.SUCCEEDED, "h"));

        assertThat(isWithheld(3_000, true)).isFalse();
    }

    @Test
    void aRefundOfUnknownSizeStopsTheFirstRequest() {
        hear(payment, new Fact.RefundedSome("c"));
        resolve(Action.DISMISS);

        assertThat(Stream.of(3_000L, 3_000L).map(minor -> isWithheld(minor, true)))
                .containsExactly(true, false);
    }

    @Test
    void withoutInquiriesOnlyAPersonWhoWasToldCanHaveItSent() {
        assertThat(Stream.of(3_000L, 3_000L).map(minor -> isWithheld(minor, false)))
                .containsExactly(true, true);
        resolve(Action.REFUND);

        assertIgnored(afterRestore(lastRefund().id(), false, true));
    }

    @Test
    void aPersonsFirstRefundOfHeldMoneyIsCheckedToo() {
        holdsSurplus = true;
        charge(payment, "again", 10_000);
        resolve(Action.REFUND);
        take(afterRestore(lastRefund().id(), false, true));

        assertThat(lastRefund().state().withheld()).isTrue();
        assertThat(openCase().summary()).contains("lost in a restore");
    }

    private boolean isWithheld(long minor, boolean gatewayAsked) {
        OperationId id = requestRefund(payment, minor);
        take(afterRestore(id, gatewayAsked, true));
        assertThat(state(id).status()).isEqualTo(state(id).withheld() ? Status.FAILED : Status.QUEUED);
        return state(id).withheld();
    }
}
