package dev.wasl.core.notices;

import java.time.Instant;

/**
 * A notice or an inquiry's answer, without its content.
 *
 * @param sha256 of the body as it arrived
 * @param size the bytes of its headers, query and body; 0 once they have been erased
 */
public record StoredNotice(
        String id, String source, Instant receivedAt, String sha256, boolean altered, String bodyId, int size) {}
