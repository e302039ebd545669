package dev.wasl.core.domain;

import java.time.Instant;
import java.util.List;

/**
 * Turns events into ledger entries. Each stored event names the version that posted it, and {@code wasl verify} replays
 * it by that version. So a correction is a new version at the end of {@link #VERSIONS}, never an edit to a released one.
 */
public interface PostingRules {
    /** From version 1. New events are posted by the last. */
    List<PostingRules> VERSIONS = List.of(new Postings());

    /** For an event of an order, which led from one state to the next. */
    List<Posting> between(Order before, Order after, Instant now);

    /** For an event that belongs to no order. */
    List<Posting> of(Event event);
}
