package dev.wasl.core.jobs;

/** A lane is a named queue with its own workers, so that slow work delays only its own kind. This says how each runs. */
public interface LanePolicy {
    /** How many of its jobs one host runs at once. With none, its jobs wait and use up no attempts. */
    int concurrency(String lane);

    /** Whether jobs may be claimed early: as they are added, or before a worker is free. Each then counts as attempted if its host dies. */
    boolean prefetches(String lane);
}
