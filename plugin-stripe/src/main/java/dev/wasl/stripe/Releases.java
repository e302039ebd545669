package dev.wasl.stripe;

import dev.wasl.spi.Json;
import java.util.ArrayList;
import java.util.List;

/**
 * Before API version 2025-03-31, Stripe made a succeeded Refund for the part of a hold that was never captured. Such a
 * release returns no money that was booked, so it must not count as a refund.
 */
final class Releases {
    private static final String FIRST_VERSION_WITHOUT = "2025-03-31";

    private Releases() {}

    /** A hold that lapsed says so. So does a partial capture, if the refund's balance transaction is expanded. */
    static boolean isRelease(Json refund) {
        return refund.get("reason").is("expired_uncaptured_charge")
                || refund.get("balance_transaction.reporting_category").is("partial_capture_reversal");
    }

    /**
     * Whether only the charge can tell. An event has its endpoint's version, and the capture may have used an older
     * one, so a newer event is doubted too if the balance did not move or the card network was sent no refund.
     */
    static boolean isInDoubt(Json event) {
        Json refund = event.get("data.object");
        Json version = event.get("api_version");
        Json network = refund.get("destination_details.card.type");
        return mayBeRelease(refund)
                && ((version.isPresent() && version.text().compareTo(FIRST_VERSION_WITHOUT) < 0)
                        || refund.get("balance_transaction").isNull()
                        || (network.isPresent() && !network.is("refund")));
    }

    /** Whether the refund is of exactly the amount that was not captured. A real one can be too. */
    static boolean matchesUncaptured(Json refund, Json intent) {
        Json held = intent.first("latest_charge.amount", "amount");
        Json captured = intent.first("latest_charge.amount_captured", "amount_received");
        return mayBeRelease(refund)
                && held.isPresent()
                && captured.isPresent()
                && refund.get("amount").integer() == held.integer() - captured.integer();
    }

    /**
     * Leaves the release out of a charge's refunds, which are newest first. Where no balance transaction names it, it is
     * the oldest that has the uncaptured amount and no reason.
     */
    static List<Json> without(List<Json> refunds, Json intent) {
        List<Json> real = new ArrayList<>(refunds);
        if (!real.removeIf(Releases::isRelease)) {
            refunds.stream()
                    .filter(refund -> matchesUncaptured(refund, intent)
                            && !refund.get("balance_transaction").isObject()
                            && !refund.get("reason").isPresent())
                    .reduce((newer, older) -> older)
                    .ifPresent(real::remove);
        }
        return real;
    }

    private static boolean mayBeRelease(Json refund) {
        return !refund.get("metadata." + Resources.REFUND_KEY).isPresent()
                && !refund.get("status").is("failed", "canceled");
    }
}
