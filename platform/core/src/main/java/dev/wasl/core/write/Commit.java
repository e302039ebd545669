package dev.wasl.core.write;

import dev.wasl.core.history.Recorded;
import dev.wasl.core.outbox.NewJob;
import java.util.List;

/** What a transaction added. Listeners hear of it on the writer's thread, after the commit, and must not block. */
public record Commit(List<Recorded> events, List<NewJob> jobs) {}
