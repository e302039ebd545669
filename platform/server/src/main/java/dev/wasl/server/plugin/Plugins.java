package dev.wasl.server.plugin;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The plugins in some folders. Any thread may take the {@link #registry}, which never waits for a scan. */
public final class Plugins implements AutoCloseable {
    public static final String API_VERSION = "1.0.0";

    /** How long a replaced version stays whole, for the calls that it had begun. */
    static final Duration GRACE = Duration.ofMinutes(2);

    private static final Logger LOG = LoggerFactory.getLogger(Plugins.class);

    private final List<Path> folders;
    private final Clock clock;
    private final Map<Path, Slot> slots = new LinkedHashMap<>();
    private final Map<LoadedJar, Instant> retired = new HashMap<>();
    private volatile Registry registry = new Registry(Map.of(), List.of());
    private boolean closed;

    /** One file. A version that loaded waits as the candidate while another jar has its provider. */
    private static final class Slot {
        Map<String, Object> stamp = Map.of();

        @Nullable
        LoadedJar serving;

        @Nullable
        LoadedJar candidate;

        @Nullable
        String refusal;
    }

    /** Loads the folders' jars. Of two with the same provider, the earlier folder and then the earlier name wins. */
    public Plugins(List<Path> folders, Clock clock) {
        this.folders = folders.stream()
                .map(folder -> folder.toAbsolutePath().normalize())
                .distinct()
                .toList();
        this.clock = clock;
        rescan();
    }

    /** The bundled plugins, then those in the given folders. */
    public static Plugins bundledAnd(List<Path> pluginDirs, Clock clock) {
        Path home =
                Path.of(requireNonNull(System.getProperty("wasl.home"), "the system property wasl.home is not set"));
        return new Plugins(
                Stream.concat(Stream.of(home.resolve("plugins")), pluginDirs.stream())
                        .toList(),
                clock);
    }

    public Registry registry() {
        return registry;
    }

    /**
     * Takes up added, changed and removed jars in one swap, and releases versions whose grace has passed. Call it every
     * second or so: with nothing changed it only lists the folders, and the registry stays the same object.
     *
     * @return whether there is a new registry
     */
    public synchronized boolean rescan() {
        if (closed) {
            return false;
        }
        List<Registry.Refusal> refusals = new ArrayList<>();
        Map<Path, Map<String, Object>> stamps = new LinkedHashMap<>();
        folders.forEach(folder -> list(folder, stamps, refusals));
        for (Path jar : List.copyOf(slots.keySet())) {
            if (!stamps.containsKey(jar)) {
                empty(requireNonNull(slots.remove(jar)));
            }
        }
        stamps.forEach(this::loadIfChanged);
        slots.values().forEach(this::promote);
        releaseRetiredBy(clock.instant().minus(GRACE));
        return publish(refusals);
    }

    @Override
    public synchronized void close() {
        closed = true;
        slots.values().forEach(this::empty);
        slots.clear();
        registry = new Registry(Map.of(), List.of());
        releaseRetiredBy(Instant.MAX);
    }

    private void list(Path folder, Map<Path, Map<String, Object>> stamps, List<Registry.Refusal> refusals) {
        Set<Path> jars = new TreeSet<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder, "[!.]*.jar")) {
            listing.forEach(jars::add);
        } catch (NoSuchFileException e) {
            refusals.add(new Registry.Refusal(folder, "does not exist"));
        } catch (IOException | DirectoryIteratorException e) {
            refusals.add(new Registry.Refusal(folder, "cannot be listed: " + e));
            // A failure to look is no sign that anything was removed.
            slots.keySet().stream()
                    .filter(jar -> folder.equals(jar.getParent()))
                    .forEach(jars::add);
        }
        for (Path jar : jars) {
            try {
                // A copy can keep the size and the modification time, but never the time of the change.
                stamps.put(jar, Files.readAttributes(jar, "unix:size,lastModifiedTime,ctime,ino"));
            } catch (IOException e) {
                refusals.add(new Registry.Refusal(jar, "cannot be read: " + e));
            }
        }
    }

    private void loadIfChanged(Path jar, Map<String, Object> stamp) {
        Slot slot = slots.computeIfAbsent(jar, added -> new Slot());
        if (slot.stamp.equals(stamp)) {
            return;
        }
        slot.stamp = stamp;
        retire(slot.candidate);
        try {
            slot.candidate = LoadedJar.load(jar);
        } catch (Refused e) {
            slot.candidate = null;
            slot.refusal = e.reason();
        }
    }

    private void promote(Slot slot) {
        LoadedJar candidate = slot.candidate;
        if (candidate == null) {
            return;
        }
        List<String> ids =
                candidate.providers().stream().map(Registry.Entry::id).toList();
        slot.refusal = slots.values().stream()
                .filter(other -> other != slot)
                .flatMap(Plugins::serving)
                .filter(entry -> ids.contains(entry.id()))
                .map(entry -> "is a duplicate: the provider " + entry.id() + " comes from " + entry.jar())
                .findFirst()
                .orElse(null);
        if (slot.refusal == null) {
            retire(slot.serving);
            slot.serving = candidate;
            slot.candidate = null;
        }
    }

    private boolean publish(List<Registry.Refusal> refusals) {
        Map<String, Registry.Entry> providers = new HashMap<>();
        slots.forEach((jar, slot) -> {
            Registry.State state = slot.refusal == null ? Registry.State.ACTIVE : Registry.State.UPDATE_REFUSED;
            serving(slot).forEach(entry -> providers.put(entry.id(), entry.in(state)));
            if (slot.refusal != null) {
                refusals.add(new Registry.Refusal(jar, slot.refusal));
            }
        });
        Registry before = registry;
        if (providers.equals(before.providers()) && refusals.equals(before.refusals())) {
            return false;
        }
        registry = new Registry(providers, refusals);
        logChanges(before, registry);
        return true;
    }

    private static void logChanges(Registry before, Registry after) {
        after.providers().values().stream()
                .filter(entry -> entry.state() == Registry.State.ACTIVE
                        && !before.providers().containsValue(entry))
                .forEach(entry -> LOG.info("Loaded provider {} {} from {}", entry.id(), entry.version(), entry.jar()));
        before.providers().keySet().stream()
                .filter(id -> !after.providers().containsKey(id))
                .forEach(id -> LOG.warn("The plugin for provider {} was removed", id));
        after.refusals().stream()
                .filter(refusal -> !before.refusals().contains(refusal))
                .forEach(refusal -> LOG.error("Plugin refused: {} {}", refusal.path(), refusal.reason()));
    }

    private static Stream<Registry.Entry> serving(Slot slot) {
        return slot.serving == null ? Stream.empty() : slot.serving.providers().stream();
    }

    private void empty(Slot slot) {
        retire(slot.serving);
        retire(slot.candidate);
    }

    private void retire(@Nullable LoadedJar version) {
        if (version != null) {
            retired.put(version, clock.instant());
        }
    }

    private void releaseRetiredBy(Instant time) {
        for (LoadedJar version : List.copyOf(retired.keySet())) {
            if (!requireNonNull(retired.get(version)).isAfter(time)) {
                retired.remove(version);
                version.release();
            }
        }
    }
}
