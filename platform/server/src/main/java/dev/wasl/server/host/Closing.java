package dev.wasl.server.host;

import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

final class Closing {
    private static final Logger LOG = LoggerFactory.getLogger(Closing.class);

    private Closing() {}

    /** The last opened closes first, and one failure does not leave the others open. */
    static void all(Deque<AutoCloseable> opened) {
        for (AutoCloseable next = opened.poll(); next != null; next = opened.poll()) {
            try {
                next.close();
            } catch (Exception e) {
                LOG.warn("{} did not close cleanly", next.getClass().getSimpleName(), e);
            }
        }
    }
}
