package dev.wasl.stripe;

import static dev.wasl.spi.Assumption.aboutAnswer;
import static dev.wasl.spi.Assumption.shownBy;

import dev.wasl.spi.Assumption;
import dev.wasl.spi.Assumption.Step;
import java.util.List;

final class StripeAssumptions {
    static final List<Assumption> ALL = List.of(
            shownBy(Step.CHECKOUT, "The account takes a checkout that turns Managed Payments off."),
            aboutAnswer(
                    Step.INQUIRY,
                    "expand",
                    answer -> answer.json()
                            .get("payment_intent.latest_charge.refunds.data")
                            .isList(),
                    "An inquiry can expand a charge's refunds."),
            shownBy(Step.FULL_REFUND, "The key may make and read refunds."),
            shownBy(Step.CANCEL, "An expired session reads as closed."),
            shownBy(Step.REPORT, "The key may read balance transactions."),
            shownBy(Step.RELEASE, "The key may cancel a PaymentIntent, and its charge shows that it had held."));

    private StripeAssumptions() {}
}
