package dev.wasl.spi.call;

import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks the gateway what became of a checkout. It changes nothing there. */
public interface Inquiries<S> {
    /** Gives all that is known: each charge with its refunds. "No such order" is done, with no findings. */
    Outcome<Answer> ask(Account<S> account, Question question);

    /** A harmless request that is done only if the gateway accepts the credentials. */
    Outcome<?> checkCredentials(Account<S> account);

    /**
     * Asks whose credentials these are: an id that outlives the keys, such as {@code acct_1Nv0FGQ9RKHgCVdK}. The host
     * books nothing with keys of another account than the one that it first used. Empty if the gateway will not say.
     */
    default Outcome<Optional<String>> identify(Account<S> account) {
        return new Outcome.Done<>(Optional.empty());
    }

    /**
     * @param transactionId one that a hint, a report or an earlier charge named. It may be anyone's, or none
     * @param booked the payment's charges that Wasl has booked. A status that does not prove a charge may still confirm
     *     one of these
     */
    record Question(CheckoutKey checkout, @Nullable String transactionId, List<Fact.Charged> booked) {
        public Question(CheckoutKey checkout, @Nullable String transactionId) {
            this(checkout, transactionId, List.of());
        }
    }

    /**
     * The findings carry the references that the gateway gave, never those of the question alone.
     *
     * @param evidence the gateway's own words, which are stored; leave out tokens
     */
    record Answer(List<Finding> findings, byte[] evidence) {
        public static Answer nothing() {
            return new Answer(List.of(), new byte[0]);
        }
    }
}
