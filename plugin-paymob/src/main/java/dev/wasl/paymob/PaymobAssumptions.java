package dev.wasl.paymob;

import static dev.wasl.spi.Assumption.aboutAnswer;
import static dev.wasl.spi.Assumption.shownBy;

import dev.wasl.spi.Assumption;
import dev.wasl.spi.Assumption.Step;
import java.util.List;

final class PaymobAssumptions {
    static final List<Assumption> ALL = List.of(
            aboutAnswer(
                    Step.CREDENTIALS,
                    "/auth/tokens",
                    answer -> answer.json().get("profile.id").isValue()
                            && answer.json().get("profile.user.id").isValue(),
                    "The token's reply has profile.id and profile.user.id."),
            shownBy(Step.UNKNOWN_ORDER, "No such transaction is a 404 whose detail says so."),
            aboutAnswer(
                    Step.DECLINE,
                    "order_id=",
                    answer -> answer.json().get("results").requiredList().stream()
                                    .map(row -> row.get("order.id").text())
                                    .distinct()
                                    .count()
                            == 1,
                    "The transaction list can be filtered by order_id."),
            shownBy(Step.PARTIAL_REFUND, "A payment can be refunded before it settles."),
            shownBy(Step.REFUND_NOTICE, "A refund's callback is signed as a payment's is."),
            shownBy(Step.REPORT, "The transaction list leads to the newest transactions."),
            shownBy(Step.CAPTURE, "A capture is a child of its hold, which then reads as captured."),
            shownBy(Step.RELEASE, "A voided hold reads as voided."));

    private PaymobAssumptions() {}
}
