package dev.wasl.core.store;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Logs what each commit did, to which payments and on which notices' word. Events of one type share a line, so the
 * lines grow longer under load instead of more.
 */
public final class EventLog {
    private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);

    private EventLog() {}

    public static void log(Commit commit) {
        if (LOG.isInfoEnabled()) {
            commit.events().stream()
                    .collect(Collectors.groupingBy(StoredEvent::type, LinkedHashMap::new, Collectors.toList()))
                    .forEach((type, events) -> LOG.atLevel(type.published() ? Level.INFO : Level.DEBUG)
                            .addKeyValue(
                                    "payment",
                                    () -> joined(
                                            events,
                                            each -> Objects.toString(
                                                    each.event().payment(), null)))
                            .addKeyValue("notice", () -> joined(events, StoredEvent::cause))
                            .log(type.code()));
        }
    }

    private static String joined(List<StoredEvent> events, Function<StoredEvent, @Nullable String> id) {
        return events.stream().map(id).filter(Objects::nonNull).collect(Collectors.joining(","));
    }
}
