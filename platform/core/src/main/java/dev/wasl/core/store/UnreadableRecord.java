package dev.wasl.core.store;

/** A stored event or job that this host cannot read: a newer Wasl wrote it, or it is damaged. Nothing is decided without it. */
public final class UnreadableRecord extends RuntimeException {
    UnreadableRecord(String kind, int version, String problem) {
        super("the stored " + kind + " of version " + version + " cannot be read: " + problem);
    }
}
