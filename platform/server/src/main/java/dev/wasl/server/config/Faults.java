package dev.wasl.server.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Collects the mistakes in one merchant's section, so that the rest of it can still be read. */
public final class Faults {
    private final String merchant;
    private final List<Fault> found = new ArrayList<>();

    public Faults(String merchant) {
        this.merchant = merchant;
    }

    /** What was read, or nothing if the part has a mistake. */
    public <T> Optional<T> attempt(Location part, Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (ConfigError e) {
            add(part, e);
            return Optional.empty();
        }
    }

    public void add(Location part, ConfigError error) {
        found.add(new Fault(merchant, part.path(), String.valueOf(error.getMessage())));
    }

    public List<Fault> list() {
        return found.stream().distinct().toList();
    }
}
