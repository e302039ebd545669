package dev.wasl.spi.call;

import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * For a gateway that is reached over a long-lived TCP connection. The host owns the sockets and their threads, so that it
 * can check the address, put a simulator in the gateway's place, and leave nothing behind when the plugin is unloaded.
 *
 * <p>Each host {@linkplain #open opens} one {@link Connection} for an account when a call first needs it. It closes that
 * when it stops, when the plugin is replaced, and when the account's settings are no longer {@code equal}.
 */
public interface Connector<S> {

    Address address(S settings);

    /**
     * Reads the next frame: one whole message, with whatever marks its length. Refuse a large one before reading it.
     *
     * @throws IOException if the stream ends or makes no sense, which closes the channel
     */
    byte[] readFrame(S settings, InputStream in) throws IOException;

    /** Makes no network call. */
    Connection open(S settings, Services host);

    /** @param tls null for plain TCP. The host checks that the gateway's certificate is for {@code host} */
    record Address(String host, int port, @Nullable SSLContext tls) {}

    /** What the host does for one account's connection. */
    interface Services {
        /**
         * Connects to the account's {@linkplain #address address}.
         *
         * @throws Http.NoAnswer if it cannot
         */
        Channel dial(Channel.Listener listener);

        /**
         * A positive number that this counter of the account has never given before, on any host, whatever has been
         * restarted or restored. Numbers are skipped, and come only roughly in order. It may wait for the database.
         *
         * @throws Http.NoAnswer if the database does not answer
         */
        long next(String counter);

        /** Opens a case, for something that belongs to no call. While it is open, the same subject is only counted. */
        void alert(String subject, String summary);

        Clock clock();
    }
}
