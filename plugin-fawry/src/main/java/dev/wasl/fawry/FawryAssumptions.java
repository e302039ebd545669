package dev.wasl.fawry;

import static dev.wasl.spi.Assumption.aboutAnswer;
import static dev.wasl.spi.Assumption.shownBy;

import dev.wasl.spi.Assumption;
import dev.wasl.spi.Assumption.Step;
import java.util.List;

final class FawryAssumptions {
    private FawryAssumptions() {}

    static List<Assumption> of(FawrySettings settings) {
        return List.of(
                shownBy(Step.UNKNOWN_ORDER, "An unknown order is answered with code 9938."),
                shownBy(Step.CHECKOUT, "The account takes a reference of 27 letters and digits."),
                aboutAnswer(
                        Step.INQUIRY,
                        "/status",
                        answer -> answer.json().get("messageSignature").isPresent()
                                && !new FawryOrder(answer.json()).contradictsSignature(settings.key()),
                        "A status answer is signed as a notification is."),
                shownBy(Step.NOTICE, "Notifications arrive, and are signed as documented."),
                shownBy(Step.PARTIAL_REFUND, "A partly refunded order reads PARTIAL_REFUNDED."),
                shownBy(Step.FULL_REFUND, "The rest of an order can be refunded, and it then reads REFUNDED."),
                shownBy(Step.REFUND_NOTICE, "A refund is announced."));
    }
}
