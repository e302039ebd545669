package dev.wasl.core.domain;

/** Names one merchant's stream of events. */
public record StreamKey(String merchant, StreamId id) {
    public static StreamKey of(String merchant, String id) {
        return new StreamKey(merchant, new StreamId(id));
    }
}
