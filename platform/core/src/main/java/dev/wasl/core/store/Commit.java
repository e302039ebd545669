package dev.wasl.core.store;

import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.schema.tables.records.JobsRecord;
import dev.wasl.core.schema.tables.records.PaymentDetailsRecord;
import java.util.List;
import java.util.Map;

/** What a transaction added. Listeners hear of it on the writer's thread, after the commit, and must not block. */
public record Commit(
        List<StoredEvent> events, List<JobsRecord> jobs, Map<PaymentId, PaymentDetailsRecord> newDetails) {}
