package dev.wasl.kashier;

import static dev.wasl.spi.Assumption.shownBy;

import dev.wasl.spi.Assumption;
import dev.wasl.spi.Assumption.Step;
import java.util.List;

final class KashierAssumptions {
    static final List<Assumption> ALL = List.of(
            shownBy(Step.UNKNOWN_ORDER, "A search that finds nothing is answered with an empty list."),
            shownBy(Step.NOTICE, "A notice is signed in one of the two known ways."),
            shownBy(Step.CANCEL, "A cancelled session reads ABANDONED."),
            shownBy(Step.REPORT, "The list of transactions has the expected fields, and starts with the newest."));

    private KashierAssumptions() {}
}
