package dev.wasl.core.jobs;

import java.util.Map;
import org.jooq.JSON;

/** What a job is to do. The queue stores it and hands it back, and knows nothing else about it. */
public interface JobPayload {
    record Encoded(String kind, int version, JSON data) {}

    Encoded encode();

    /** Added to every log line while it runs. */
    Map<String, Object> logFields();
}
