package dev.wasl.server.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;

/** Builds values from the parser's events, so that no scalar is ever taken for a number and every line is known. */
final class Yaml {
    private static final int DEEPEST = 16;
    private static final int MAX_VALUES = 1_000_000;
    private static final Set<String> NOTHING = Set.of("", "~", "null");

    private final Iterator<Event> events;
    private final Placeholders placeholders;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int values;

    private record Anchored(Value value, int size) {}

    private Yaml(String text, Placeholders placeholders) {
        LoadSettings settings =
                LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();
        this.events = new Parse(settings).parseString(text).iterator();
        this.placeholders = placeholders;
    }

    static Value read(Path file, Map<String, String> environment) {
        Location top = new Location(file, 1, "");
        String text = TextFile.read(file, problem -> new ConfigError(file + " " + problem));
        // The parser's own messages quote the text, which may be a secret.
        try {
            return new Yaml(text, new Placeholders(environment)).document(top);
        } catch (MarkedYamlEngineException e) {
            Optional<Mark> mark = e.getProblemMark();
            String began = e.getContextMark()
                    .map(start -> ", in what begins on line " + (start.getLine() + 1))
                    .orElse("");
            throw top.onLine(line(mark))
                    .error("is not valid YAML at column "
                            + (mark.map(Mark::getColumn).orElse(0) + 1) + began
                            + "; indent with spaces, close each quote and bracket, and put \"${NAME}\" in quotes");
        } catch (ReaderException e) {
            String before = text.substring(0, text.indexOf(e.getCodePoint()) + 1);
            throw top.onLine((int) before.lines().count()).error("holds a control character");
        }
    }

    private Value document(Location top) {
        Value root = null;
        while (events.hasNext()) {
            Event event = events.next();
            if (event instanceof DocumentStartEvent) {
                if (root != null) {
                    throw top.onLine(line(event.getStartMark())).error("must be one YAML document, with no second ---");
                }
                root = value(events.next(), top, 0);
            }
        }
        return root == null ? Value.absent(top) : root;
    }

    private Value value(Event event, Location location, int depth) {
        if (depth > DEEPEST || values > MAX_VALUES) {
            throw location.error("is past the limit of " + DEEPEST + " levels and " + MAX_VALUES + " values");
        }
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias().getValue());
            if (anchored == null) {
                return Value.ofError(
                        location, location.error("starts with * but names no earlier anchor; put the value in quotes"));
            }
            values += anchored.size();
            return anchored.value();
        }
        int before = values++;
        Value value;
        if (event instanceof ScalarEvent scalar) {
            value = scalar(scalar, location);
        } else if (event instanceof MappingStartEvent start) {
            value = mapping(start, location, depth);
        } else {
            value = list(location, depth);
        }
        ((NodeEvent) event)
                .getAnchor()
                .ifPresent(name -> anchors.put(name.getValue(), new Anchored(value, values - before)));
        return value;
    }

    private Value scalar(ScalarEvent scalar, Location location) {
        boolean nothing = scalar.isPlain() && NOTHING.contains(scalar.getValue());
        try {
            if (scalar.getTag().isPresent() || (nothing && scalar.getAnchor().isPresent())) {
                throw location.error("starts with ! or &, which YAML does not take as text; put the value in quotes");
            }
            return nothing
                    ? Value.absent(location)
                    : Value.ofText(location, placeholders.fill(scalar.getValue(), location));
        } catch (ConfigError e) {
            return Value.ofError(location, e);
        }
    }

    private Value list(Location location, int depth) {
        List<Value> items = new ArrayList<>();
        for (Event event = events.next(); !(event instanceof CollectionEndEvent); event = events.next()) {
            items.add(value(event, location.onLine(line(event.getStartMark())), depth + 1));
        }
        return Value.ofItems(location, items);
    }

    private Value mapping(MappingStartEvent start, Location location, int depth) {
        Map<String, Value> entries = new LinkedHashMap<>();
        List<ConfigError> errors = new ArrayList<>();
        for (Event event = events.next(); !(event instanceof CollectionEndEvent); event = events.next()) {
            Location entry = location.onLine(line(event.getStartMark()));
            if (!(event instanceof ScalarEvent key)) {
                errors.add(entry.error("has a key that is not plain text"));
                value(event, entry, depth + 1);
                value(events.next(), entry, depth + 1);
                continue;
            }
            Event next = events.next();
            // In {secret:abc} the whole entry is the key, so it must not be named.
            if (start.isFlow()
                    && next instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && scalar.getValue().isEmpty()) {
                errors.add(entry.error("has an entry with no value; write name: value, with a space after the colon"));
            }
            Location child = location.child(key.getValue(), entry.line());
            entries.merge(
                    key.getValue(),
                    value(next, child, depth + 1),
                    (earlier, later) -> Value.ofError(
                            child,
                            child.error("is already set on line "
                                    + earlier.location().line())));
        }
        return errors.isEmpty() ? Value.ofEntries(location, entries) : Value.ofError(location, errors.get(0));
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(Mark::getLine).orElse(0) + 1;
    }
}
