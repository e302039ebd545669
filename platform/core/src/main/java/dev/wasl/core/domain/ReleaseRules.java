package dev.wasl.core.domain;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Message;
import dev.wasl.spi.notice.Fact.HoldStatus;
import java.util.List;
import java.util.Optional;

/**
 * Releases follow from the order's state. After every command, each open hold but the order's active one has a
 * release under way or a case. So no way of closing a payment or an order can leave a hold behind. A release does not
 * wait for a capture: once the hold is no longer active, that could only take money twice.
 */
final class ReleaseRules {
    private ReleaseRules() {}

    static void review(Decision decision) {
        for (Hold hold : decision.order().holds().all()) {
            Order order = decision.order();
            Optional<Release> latest = order.holds().latest(Release.class, hold);
            if (!hold.isOpen()) {
                latest.filter(Release::unsettled)
                        .ifPresent(release ->
                                release.update(decision, release.state().succeeded(decision.now())));
            } else if (!order.isActive(hold) && latest.stream().noneMatch(Release::unsettled)) {
                release(decision, hold, latest);
            }
        }
    }

    private static void release(Decision decision, Hold hold, Optional<Release> earlier) {
        long captured = captured(decision.order(), hold);
        long left = hold.amount().minor() - captured;
        if (left <= 0 || earlier.filter(Release::succeeded).isPresent()) {
            decision.emit(new Event.HoldUpdated(hold.in(captured > 0 ? HoldStatus.CAPTURED : HoldStatus.RELEASED)));
        } else if (earlier.stream().allMatch(failed -> personWantsAnother(decision.order(), failed))) {
            decision.emit(new Event.HoldOperationStarted(new Release(
                    new OperationId(decision.context().newId("rel")),
                    hold.payment(),
                    hold.id(),
                    hold.amount().withMinor(left),
                    OperationState.of(Status.QUEUED, decision.now()))));
        }
    }

    /** A charge does not name its hold. Of a payment's several, only the one that the order kept is ever captured. */
    private static long captured(Order order, Hold hold) {
        return hold.role() == Hold.Role.SURPLUS
                        && order.holds().of(hold.payment()).size() > 1
                ? 0
                : order.chargesOf(hold.payment()).stream()
                        .mapToLong(charge -> charge.amount().minor())
                        .sum();
    }

    private static boolean personWantsAnother(Order order, Release failed) {
        return order.cases().stream()
                .filter(each -> failed.id().value().equals(each.subject()))
                .map(Case::resolution)
                .anyMatch(by -> by != null && (by.action() == Case.Action.RETRY || by.action() == Case.Action.FAILED));
    }

    /** A gateway may well refuse to void a hold that has lapsed, and that needs nobody. */
    static List<NewCase> failures(Order order) {
        return order.holds().all().stream()
                .filter(hold -> hold.isOpen() && hold.role() != Hold.Role.LAPSED)
                .flatMap(hold -> order.holds().latest(Release.class, hold).stream())
                .filter(release -> release.status() == Status.FAILED)
                .map(release -> new NewCase(
                        Case.Kind.HOLD_NOT_RELEASED,
                        release.id().value(),
                        Message.of(
                                "hold_not_released",
                                "{0} is still held on the payer's card, as transaction {1}. Releasing it failed: {2}",
                                release.amount(),
                                release.hold(),
                                release.problem()),
                        release.payment(),
                        release.amount(),
                        true))
                .toList();
    }
}
