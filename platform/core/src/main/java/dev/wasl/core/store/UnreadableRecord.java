package dev.wasl.core.store;

/** A stored event or job that this host cannot read: a newer Wasl wrote it, or it is damaged. Nothing is decided without it. */
public final class UnreadableRecord extends RuntimeException {
    private static final String NEWER = "a newer Wasl wrote it";

    private final boolean newer;

    UnreadableRecord(String kind, int version, String problem) {
        super("the stored " + kind + " of version " + version + " cannot be read: " + problem);
        newer = problem.equals(NEWER);
    }

    static UnreadableRecord newer(String kind, int version) {
        return new UnreadableRecord(kind, version, NEWER);
    }

    /** Whether a newer host can read it, so that asking again may help. */
    public boolean isNewer() {
        return newer;
    }
}
