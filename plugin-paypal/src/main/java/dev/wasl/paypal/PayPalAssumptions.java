package dev.wasl.paypal;

import static dev.wasl.spi.Assumption.aboutAnswer;
import static dev.wasl.spi.Assumption.shownBy;

import dev.wasl.spi.Assumption;
import dev.wasl.spi.Assumption.Step;
import java.util.List;

final class PayPalAssumptions {
    static final List<Assumption> ALL = List.of(
            shownBy(Step.NOTICE, "The signing certificate has the expected URL and name."),
            aboutAnswer(
                    Step.INQUIRY,
                    "/disputes",
                    answer -> answer.status() == 200 || answer.status() == 403,
                    "The disputes list answers 200, or 403 to an app without that feature."),
            aboutAnswer(
                    Step.FULL_REFUND,
                    Api.ORDERS,
                    answer -> Orders.payments(answer.json(), "refunds").stream()
                            .map(Api::parentId)
                            .findAny()
                            .isPresent(),
                    "An order lists its refunds with their links."),
            shownBy(Step.REFUND_NOTICE, "A refund's event links to its capture."),
            shownBy(Step.CAPTURE, "An order lists the capture of its authorization."));

    private PayPalAssumptions() {}
}
