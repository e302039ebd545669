package dev.wasl.spi.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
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
     * Picks from the payer's return the text that the next inquiry gets as {@link Question#transactionId}. The host asks
     * after a return whatever this gives, and also if it throws. It makes no call, and must not block.
     *
     * @param parameters the query and any posted form, decoded. Anyone can write them, so they prove nothing
     */
    default Fact.Hint readReturn(Map<String, String> parameters) {
        return new Fact.Hint(null);
    }

    /**
     * The longest that the host may wait before it asks again about an unpaid checkout of this age. The host may ask
     * sooner, and waits at least five seconds. Empty leaves the host's own schedule, which doubles its wait each time.
     * Set it where no notice comes, or where an approval lapses unless it is confirmed soon.
     */
    default Optional<Duration> pollInterval(S settings, Duration age) {
        return Optional.empty();
    }

    /**
     * @param transactionId one that a hint, the payer's return, a report or an earlier charge named. It may be anyone's,
     *     or none: escape it, and report it under this checkout only if the gateway says that it belongs there
     * @param booked the payment's charges that Wasl has booked. A status that does not prove a charge may still confirm
     *     one of these
     * @param amount what the payment is for, or null if the caller does not know. It is Wasl's word, so it goes into a
     *     fact only where the gateway checks it: see {@link Fact.Approved}
     */
    record Question(
            CheckoutKey checkout,
            @Nullable String transactionId,
            List<Fact.Charged> booked,
            @Nullable Money amount) {
        public Question(CheckoutKey checkout, @Nullable String transactionId, List<Fact.Charged> booked) {
            this(checkout, transactionId, booked, null);
        }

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
        /** From the bodies of one or more calls. One is kept as it is, and several become a JSON array. */
        public static Answer of(List<Finding> findings, List<byte[]> bodies) {
            if (bodies.size() == 1) {
                return new Answer(findings, bodies.get(0));
            }
            String array = bodies.stream().map(Answer::element).collect(Collectors.joining(",", "[", "]"));
            return new Answer(findings, array.getBytes(UTF_8));
        }

        private static String element(byte[] body) {
            String text = new String(body, UTF_8);
            try {
                return Json.parse(body).isPresent() ? text : "null";
            } catch (Malformed notJson) {
                return new String(Json.write(text), UTF_8);
            }
        }

        public static Answer nothing() {
            return new Answer(List.of(), new byte[0]);
        }
    }
}
