package dev.wasl.spi.call;

import dev.wasl.spi.notice.Notice;
import java.net.URI;
import java.util.List;

/**
 * Verifies notices with an account's settings, a published certificate or a call to the gateway.
 *
 * <p>Anyone can send a notice, so the host limits the client that {@link #verify} gets. It sends only to {@link
 * #allowedUrls}, at most {@link #MAX_REQUESTS} times for a notice, and within a small allowance for each account that is
 * apart from its other calls. Any other request fails with {@link Http.NoAnswer}. The host remembers for an hour the 200
 * answer to a GET without an {@code authorization} header, and repeats of it cost nothing. So fetch a certificate for
 * every notice, and keep no cache.
 */
public interface Verifier<S> {
    /** Enough for a call, a new access token and the call again. */
    int MAX_REQUESTS = 3;

    /**
     * All that {@link #verify} may call, including where it gets a token. It sees no notice, so no sender can add to it.
     * A URL that ends in a slash allows one more segment, such as a certificate's name: see {@link #allows}.
     */
    default List<String> allowedUrls(S settings) {
        return List.of();
    }

    /**
     * Says whether the gateway sent this notice to this account. Check all that needs no call first. It runs on a worker
     * thread, once for each account that the notice could be for.
     *
     * <p>A genuine notice goes on to {@link dev.wasl.spi.Provider#read}, and the sender of a forged one gets 401. Every
     * outcome but done means "try later": the sender gets 503, and nothing is stored. So does an exception, except that
     * {@link dev.wasl.spi.Malformed} before any request means forged.
     */
    Outcome<Result> verify(Account<S> account, Notice notice);

    sealed interface Result {}

    /**
     * @param signedText what was signed, and nothing else. Notices with the same text count as copies of one. It holds
     *     no secret
     * @param coversBody whether every byte of the body is proven. A checksum such as CRC32 proves none
     */
    record Genuine(String signedText, boolean coversBody) implements Result {}

    /** It is certainly not the gateway's notice to this account. The reason quotes nothing from it. */
    record Forged(String reason) implements Result {}

    /**
     * The host's rule, which a plugin also applies to an address that a notice names. The URL must equal an allowed one,
     * or add one plain segment to one that ends in a slash. So a sender can add no query, escape or {@code ..}.
     */
    static boolean allows(List<String> allowedUrls, URI url) {
        String text = url.toString();
        int name = text.lastIndexOf('/') + 1;
        return allowedUrls.contains(text)
                || (name > text.indexOf("://") + "://".length()
                        && allowedUrls.contains(text.substring(0, name))
                        && text.substring(name).matches("\\w[\\w.-]{0,199}"));
    }
}
