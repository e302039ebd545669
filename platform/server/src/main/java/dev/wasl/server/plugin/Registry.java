package dev.wasl.server.plugin;

import dev.wasl.core.merchants.PluginGuard;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Setting;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The plugins at one moment. Take a fresh one for each piece of work: whatever keeps an old one, or settings that an
 * old provider made, keeps that version's classes in memory.
 *
 * @param providers by provider id, in alphabetical order
 */
public record Registry(Map<String, Entry> providers, List<RejectedJar> refusals) {
    public Registry {
        providers = Collections.unmodifiableMap(new TreeMap<>(providers));
        refusals = List.copyOf(refusals);
    }

    public Optional<Provider<?>> provider(String id) {
        return Optional.ofNullable(providers.get(id)).map(Entry::provider);
    }

    public record Entry(
            String id,
            Provider<?> provider,
            String version,
            Set<Ability> abilities,
            State state,
            Path jar,
            PluginGuard guard) {
        /** The plugin's own description of an account's settings. */
        public List<Setting> settings() {
            return guard.work().run(PluginGuard.SETUP_TIMEOUT, () -> List.copyOf(provider.describeSettings()));
        }

        Entry in(State other) {
            return new Entry(id, provider, version, abilities, other, jar, guard);
        }
    }

    public enum State {
        ACTIVE,
        /** Still serving, though its jar has since been replaced by one that was refused. */
        UPDATE_REFUSED
    }

    /** A jar, or a folder of them, that is not in use. */
    public record RejectedJar(Path path, String reason) {}
}
