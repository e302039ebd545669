package dev.wasl.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.payments.HoldView;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.support.EnumNames;
import dev.wasl.server.console.payment.Headline;
import dev.wasl.server.console.payment.Headline.Kind;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.spi.Json;
import dev.wasl.spi.notice.Fact.DisputeStatus;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HeadlineTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    /** Every charge is of 1,000, a refund of 300 and a dispute of 200. */
    private record State(
            Payment.Status status, String charge, String refund, DisputeStatus dispute, HoldView.Status hold) {
        PaymentView view() {
            return MAPPER.convertValue(
                    Json.object(
                            "status",
                            status,
                            "amount",
                            1000,
                            "currency",
                            "EGP",
                            "amountPaid",
                            "applied".equals(charge) ? 1000 : 0,
                            "charges",
                            listOf(charge, "state", 1000),
                            "refunds",
                            listOf(refund, "status", 300),
                            "disputes",
                            listOf(dispute, "status", 200),
                            "holds",
                            listOf(hold, "status", 1000)),
                    PaymentView.class);
        }

        private static List<Object> listOf(Object value, String field, int amount) {
            return value == null
                    ? List.of()
                    : List.of(Json.object("transactionId", "c", "amount", amount, "currency", "EGP", field, value));
        }

        boolean bankHasMoney() {
            return dispute == DisputeStatus.OPEN || dispute == DisputeStatus.LOST;
        }
    }

    private static Stream<State> states() {
        return Stream.of(Payment.Status.values())
                .flatMap(status -> orNone("applied", "held", "surplus")
                        .filter(charge -> "applied".equals(charge)
                                == (status == Payment.Status.PAID || status == Payment.Status.REFUNDED))
                        .flatMap(charge -> orNone("pending", "unknown", "succeeded", "failed")
                                .flatMap(refund -> orNone(DisputeStatus.values())
                                        .filter(dispute -> charge != null || (refund == null && dispute == null))
                                        .flatMap(dispute -> orNone(HoldView.Status.values())
                                                .map(hold -> new State(status, charge, refund, dispute, hold))))));
    }

    @SafeVarargs
    private static <T> Stream<T> orNone(T... values) {
        return Stream.concat(Stream.of(values), Stream.of((T) null));
    }

    @Test
    void inEveryCombinationItTellsWhereTheMoneyIs() {
        assertThat(states()).hasSizeGreaterThan(2000).allSatisfy(state -> {
            Headline headline = Headline.of(state.view());
            List<Enum<?>> badges = headline.badges();
            boolean owedBack = state.charge() != null && !state.charge().equals("applied");
            boolean refunding = state.refund() != null && !state.refund().equals("failed");

            assertThat(badges).isNotEmpty();
            assertThat(badges.contains(Payment.Status.PAID))
                    .isEqualTo(state.status() == Payment.Status.PAID
                            && !state.bankHasMoney()
                            && !"succeeded".equals(state.refund()));
            assertThat(badges.contains(Kind.CHARGED_BACK)).isEqualTo(state.dispute() == DisputeStatus.LOST);
            assertThat(badges.contains(Kind.REFUND_PENDING)).isEqualTo("pending".equals(state.refund()));
            assertThat(badges.contains(Kind.REFUND_UNKNOWN)).isEqualTo("unknown".equals(state.refund()));
            assertThat(badges.contains(Kind.MONEY_RETURNED)).isEqualTo(owedBack && "succeeded".equals(state.refund()));
            assertThat(badges.contains(Kind.STILL_RESERVED)).isEqualTo(state.hold() == HoldView.Status.RELEASING);
            assertThat(headline.remarks().stream()
                            .filter(remark -> remark.kind() == Kind.MONEY_HELD)
                            .mapToLong(remark -> remark.amount().minor())
                            .sum())
                    .isEqualTo(owedBack ? 1000 - (refunding ? 300 : 0) - (state.bankHasMoney() ? 200 : 0) : 0);
        });
    }

    @Test
    void everyBadgeAndRemarkHasWordsInBothLanguages() {
        List<String> keys = Stream.concat(
                        Stream.<Enum<?>>concat(Stream.of(Payment.Status.values()), Stream.of(Kind.values()))
                                .map(badge -> "status." + EnumNames.of(badge)),
                        Stream.of(Kind.values()).map(kind -> "remark." + EnumNames.of(kind)))
                .toList();

        assertThat(keys).allSatisfy(key -> {
            assertThat(new Messages("console", Language.ENGLISH).get(key, 1, 2)).containsPattern("[a-z]");
            assertThat(new Messages("console", Language.ARABIC).get(key, 1, 2)).doesNotContainPattern("[a-zA-Z]");
        });
    }
}
