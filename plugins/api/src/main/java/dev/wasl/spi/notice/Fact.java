package dev.wasl.spi.notice;

import static dev.wasl.spi.notice.GatewayText.label;
import static dev.wasl.spi.notice.GatewayText.positive;
import static dev.wasl.spi.notice.GatewayText.time;

import dev.wasl.spi.Money;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the gateway vouches for. Facts may repeat and come in any order: of two about the same id, the later
 * state wins whichever arrives last. A time is the gateway's own, or null where it gives none. One outside the
 * years 2000 to 2999 counts as none.
 */
public sealed interface Fact {
    /**
     * An attempt that is under way and may still take money: not a page that was opened, or a form that was left. The
     * payment does not expire while inquiries say this, so say it in every answer until the attempt ends, even if the
     * checkout has closed, and in none after that. A plugin without
     * {@link dev.wasl.spi.call.Holds} says it of a hold too; only its capture is a charge.
     */
    record Pending(String id) implements Fact {
        public Pending {
            id = GatewayText.id(id);
        }
    }

    /** An attempt that took no money. It beats pending, and loses to a charge with the same id. */
    record Declined(String id) implements Fact {
        public Declined {
            id = GatewayText.id(id);
        }
    }

    /**
     * A declined attempt after which the checkout cannot be paid. Give it in place of {@link Declined} and {@link
     * Closed}. The host fails the payment as declined, not as expired, and a payer who tries again gets a new checkout.
     * It still asks about this one, and a charge on it still counts.
     *
     * @param advice for a {@linkplain dev.wasl.spi.call.SavedCards saved card}, what the merchant should do next
     * @param code the gateway's or the bank's code for the reason, such as {@code insufficient_funds} or {@code 51}
     */
    record FinalDecline(
            String id, @Nullable Advice advice, @Nullable String code) implements Fact {
        public FinalDecline {
            id = GatewayText.id(id);
            code = GatewayText.label(code);
        }

        public FinalDecline(String id) {
            this(id, null, null);
        }
    }

    /**
     * The payer has approved, and no money is taken unless Wasl {@linkplain dev.wasl.spi.call.Confirmations confirms}.
     * Say it in every inquiry's answer for as long as that holds, so that it is found when the payer never comes back.
     * Do not say {@link Pending} for it: an approval books nothing and does not keep a payment from expiring. It
     * loses to a charge, a pending attempt or a final decline on the same checkout.
     *
     * @param id what the plugin needs in order to confirm. The charge may have the same id or another
     * @param amount what confirming would take, as the gateway states it; the host confirms no other amount than the
     *     payment's. If the gateway states none but refuses to confirm a wrong one, give the question's amount
     */
    record Approved(String id, Money amount) implements Fact {
        public Approved {
            id = GatewayText.id(id);
            amount = positive(amount);
        }
    }

    /**
     * A hold: the payer's money is reserved, and none is taken until it is captured. Say it in every inquiry's answer,
     * also once the hold has ended. For a payment that asked for no hold, the host reads an open one as {@link Pending}
     * and a released one as {@link Declined}.
     *
     * @param id what the plugin needs in order to capture or release it. The charge may have the same id or another
     * @param amount what was held at first. The host keeps no hold for another amount than the payment's
     * @param captureBefore when it lapses, from the gateway's word or its time, and never from the clock. While no fact
     *     has said, the host assumes seven days
     */
    record Authorized(
            String id,
            Money amount,
            HoldStatus status,
            @Nullable Instant at,
            @Nullable Instant captureBefore) implements Fact {
        public Authorized {
            id = GatewayText.id(id);
            amount = positive(amount);
            at = time(at);
            captureBefore = time(captureBefore);
        }

        public Authorized(String id, Money amount, HoldStatus status) {
            this(id, amount, status, null, null);
        }
    }

    /**
     * Money was taken. The id is unique in the account and the same in notices, inquiries and reports: a charge seen
     * under two ids is taken for two, and one is refunded.
     */
    record Charged(
            String id,
            Money amount,
            @Nullable Instant at,
            @Nullable String method,
            @Nullable String lastFour) implements Fact {
        public Charged {
            id = GatewayText.id(id);
            amount = positive(amount);
            at = time(at);
            method = label(method);
            lastFour = lastFour != null && lastFour.matches("\\d{4}") ? lastFour : null;
        }

        public Charged(String id, Money amount) {
            this(id, amount, null, null, null);
        }
    }

    /** The checkout can no longer be paid: it expired or was cancelled. */
    record Closed() implements Fact {}

    /** The checkout was completed and took no money, as with a discount of 100%. A person decides what that means. */
    record NothingCharged() implements Fact {}

    /**
     * One refund of a charge. Use it only where the gateway echoes the id of Wasl's request; elsewhere report a
     * {@link RefundedTotal}, or Wasl could not tell its own refund from one made at the dashboard.
     *
     * @param requestId the id of Wasl's request, or null for a refund that Wasl did not ask for
     */
    record Refunded(
            String id,
            String charge,
            Money amount,
            RefundStatus status,
            @Nullable String requestId,
            @Nullable Instant at)
            implements Fact {
        public Refunded {
            id = GatewayText.id(id);
            charge = GatewayText.id(charge);
            amount = positive(amount);
            at = time(at);
        }
    }

    /** All that has been returned of a charge so far. It never falls. A void is the charge and its full total. */
    record RefundedTotal(String charge, Money total) implements Fact {
        public RefundedTotal {
            charge = GatewayText.id(charge);
        }
    }

    /** Part of a charge was returned, and the gateway does not say how much. */
    record RefundedSome(String charge) implements Fact {
        public RefundedSome {
            charge = GatewayText.id(charge);
        }
    }

    record Disputed(
            String id,
            String charge,
            Money amount,
            DisputeStatus status,
            @Nullable Instant at) implements Fact {
        public Disputed {
            id = GatewayText.id(id);
            charge = GatewayText.id(charge);
            amount = positive(amount);
            at = time(at);
        }
    }

    /** Something happened that the signature does not prove, so Wasl asks the gateway. Every hint is acted on. */
    record Hint(@Nullable String transactionId) implements Fact {
        public Hint {
            transactionId = label(transactionId);
        }
    }

    /** What may follow the decline of a saved card. */
    enum Advice {
        /** The same card may work on another day, as after "insufficient funds". */
        TRY_AGAIN_LATER,
        /** The card is lost, closed or expired, or the bank has said to stop. */
        DO_NOT_TRY_AGAIN,
        /** The bank wants the payer. The host offers them a checkout, so only a plugin that makes those may say it. */
        AUTHENTICATE;

        /** For a gateway that gives no advice of its own: by the bank's words for the decline, in English. */
        public static Advice fromMessage(String message) {
            return message.matches(
                            "(?is).*(expired|stolen|lost|pick.?up|restricted|invalid.card|blocked|closed|revo[ck]).*")
                    ? DO_NOT_TRY_AGAIN
                    : TRY_AGAIN_LATER;
        }
    }

    /** Later constants win. */
    enum HoldStatus {
        /** Some of it is still held, as it is while a capture is pending. */
        OPEN,
        /** It was voided or has lapsed, and nothing was taken. */
        RELEASED,
        /** Money was taken, and none is still held. Give the {@link Charged} with it, unless Wasl has booked that. */
        CAPTURED
    }

    /** Later constants win: a refund can fail weeks after it succeeded. */
    enum RefundStatus {
        PENDING,
        SUCCEEDED,
        FAILED
    }

    /** Later constants win. The gateway keeps the money while a dispute is open or lost. */
    enum DisputeStatus {
        WARNING,
        OPEN,
        LOST,
        WON
    }
}
