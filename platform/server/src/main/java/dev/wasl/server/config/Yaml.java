package dev.wasl.server.config;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/**
 * Reads the file with the library's composer, and checks the parser's events on their way to it. The composer has no
 * limit on depth or on what aliases expand to, and would refuse the whole file for one merchant's unknown alias.
 */
final class Yaml implements Parser {
    /** Marks a scalar that stands for a mistake. Its value is the problem. */
    static final Tag MISTAKE = new Tag("!mistake");

    private static final int MAX_DEPTH = 16;
    private static final int MAX_VALUES = 1_000_000;
    private static final LoadSettings SETTINGS = LoadSettings.builder()
            .setSchema(new FailsafeSchema())
            .setCodePointLimit(Integer.MAX_VALUE)
            .setMaxAliasesForCollections(MAX_VALUES)
            .setAllowNonScalarKeys(true)
            .build();

    private record Open(Optional<Anchor> anchor, int valuesBefore) {}

    private final Iterator<Event> events;
    private final Location top;
    private final Deque<Open> collections = new ArrayDeque<>();
    private final Map<Anchor, Integer> anchorSizes = new HashMap<>();
    private int values;
    private @Nullable Event peeked;

    private Yaml(String text, Location top) {
        this.events = new Parse(SETTINGS).parseString(text).iterator();
        this.top = top;
    }

    static Value read(Path file, Map<String, String> environment) {
        Location top = new Location(file, 1, "");
        String text = TextFile.read(file, problem -> new ConfigError(file + " " + problem));
        // The parser's own messages quote the text, which may be a secret.
        try {
            return new Composer(SETTINGS, new Yaml(text, top))
                    .getSingleNode()
                    .map(root -> new Value(root, top, new Placeholders(environment)))
                    .orElse(Value.absent(top));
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
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw top.error("is not valid YAML");
        }
    }

    @Override
    public boolean hasNext() {
        return peeked != null || events.hasNext();
    }

    @Override
    public boolean checkEvent(Event.ID id) {
        return hasNext() && peekEvent().getEventId() == id;
    }

    @Override
    public Event peekEvent() {
        if (peeked == null) {
            peeked = checked(events.next());
        }
        return peeked;
    }

    @Override
    public Event next() {
        Event event = peekEvent();
        peeked = null;
        return event;
    }

    private Event checked(Event event) {
        Location location = top.onLine(line(event.getStartMark()));
        if (collections.size() > MAX_DEPTH + 1 || values > MAX_VALUES) {
            throw location.error("is past the limit of " + MAX_DEPTH + " levels and " + MAX_VALUES + " values");
        }
        if (event instanceof DocumentStartEvent && values > 0) {
            throw location.error("must be one YAML document, with no second ---");
        } else if (event instanceof CollectionStartEvent start) {
            start.getAnchor().ifPresent(anchorSizes::remove);
            collections.push(new Open(start.getAnchor(), values++));
        } else if (event instanceof CollectionEndEvent) {
            Open closed = collections.pop();
            closed.anchor().ifPresent(anchor -> anchorSizes.put(anchor, values - closed.valuesBefore()));
        } else if (event instanceof AliasEvent alias) {
            values += anchorSizes.getOrDefault(alias.getAlias(), 1);
            if (!anchorSizes.containsKey(alias.getAlias())) {
                return mistake(event, Optional.empty(), "starts with * but names no earlier anchor");
            }
        } else if (event instanceof ScalarEvent scalar) {
            values++;
            scalar.getAnchor().ifPresent(anchor -> anchorSizes.put(anchor, 1));
            if (scalar.getTag().isPresent()
                    || (scalar.getAnchor().isPresent()
                            && scalar.isPlain()
                            && Value.NULLS.contains(scalar.getValue()))) {
                return mistake(event, scalar.getAnchor(), "starts with ! or &, which YAML does not take as text");
            }
        }
        return event;
    }

    private static Event mistake(Event at, Optional<Anchor> anchor, String problem) {
        return new ScalarEvent(
                anchor,
                Optional.of(MISTAKE.getValue()),
                new ImplicitTuple(false, false),
                problem + "; put the value in quotes",
                ScalarStyle.PLAIN,
                at.getStartMark(),
                at.getEndMark());
    }

    static int line(Optional<Mark> mark) {
        return mark.map(Mark::getLine).orElse(0) + 1;
    }
}
