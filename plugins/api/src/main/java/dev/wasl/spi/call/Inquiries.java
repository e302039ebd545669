package dev.wasl.spi.call;

import dev.wasl.spi.notice.Finding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks the gateway what became of a checkout. It changes nothing there. */
public interface Inquiries<S> {
    /** Gives all that is known: each charge with its refunds. "No such order" is done, with no findings. */
    Outcome<Answer> ask(Account<S> account, Question question);

    /** A harmless request that is done only if the gateway accepts the credentials. */
    Outcome<?> checkCredentials(Account<S> account);

    /** The transaction is one that a hint, a report or an earlier charge named. It may be anyone's, or none. */
    record Question(CheckoutKey checkout, @Nullable String transactionId) {}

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
