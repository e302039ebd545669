package dev.wasl.server.config;

import static java.util.Objects.requireNonNull;

import dev.wasl.spi.InvalidField;
import java.util.HashMap;
import java.util.Map;

/**
 * An account's settings, which its plugin interprets.
 *
 * @param values text, lists and maps, in the order written, as {@link Settings} takes them
 * @param locations the place of each key, nested ones under their dotted path from here
 */
public record Section(Map<String, Object> values, Location location, Map<String, Location> locations) {
    static Section of(Location location, Map<String, Value> entries) {
        Map<String, Location> locations = new HashMap<>();
        collect("", entries, locations);
        return new Section(Value.raw(entries), location, Map.copyOf(locations));
    }

    /** The place of a key, or for a missing one the line of the nearest section above it. */
    public Location locate(String key) {
        int dot = key.lastIndexOf('.');
        Location above = dot < 0 ? location : locate(key.substring(0, dot));
        return location.child(key, locations.getOrDefault(key, above).line());
    }

    /** Adds the location to a plugin's error about one of these keys. */
    public ConfigError error(InvalidField invalid) {
        String problem =
                requireNonNull(invalid.getMessage()).substring(invalid.field().length() + 1);
        return locate(invalid.field()).error(problem);
    }

    /** Leaves out the values, which hold credentials. */
    @Override
    public String toString() {
        return location.path() + values.keySet();
    }

    private static void collect(String prefix, Map<String, Value> entries, Map<String, Location> locations) {
        entries.forEach((key, value) -> {
            locations.put(prefix + key, value.location());
            if (value.isMapping()) {
                collect(prefix + key + ".", value.entries(), locations);
            }
        });
    }
}
