package dev.wasl.core.store;

import dev.wasl.core.jobs.NewJob;
import java.util.List;

/** What a transaction added. Listeners hear of it on the writer's thread, after the commit, and must not block. */
public record Commit(List<StoredEvent> events, List<NewJob> jobs) {}
