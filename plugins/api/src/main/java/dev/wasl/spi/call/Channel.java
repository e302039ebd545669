package dev.wasl.spi.call;

/** An open socket to a gateway, which carries whole frames. Thread-safe. */
public interface Channel extends AutoCloseable {

    /**
     * Returns once the frame is written. A write that stalls for a few seconds closes the channel.
     *
     * @throws Http.NoAnswer which says whether any of the frame may have left
     */
    void send(byte[] frame);

    @Override
    void close();

    /** It must not block, since no frame is read meanwhile. */
    interface Listener {
        /** If this throws, the channel closes. */
        void received(byte[] frame);

        /** Called once, whichever side closed it. */
        void closed(String reason);
    }
}
