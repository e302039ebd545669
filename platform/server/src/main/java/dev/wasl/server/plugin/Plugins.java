package dev.wasl.server.plugin;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The plugins in some folders. Any thread may take the {@link #registry}, which never waits for a scan. */
public final class Plugins implements AutoCloseable {
    public static final String API_VERSION = "1.1.0";

    /** The API only grows, so this host runs whatever ran on any of these. */
    static final List<String> SUPPORTED_API_VERSIONS = List.of("1.0.0", API_VERSION);

    /** How long a replaced version stays whole, for the calls that it had begun. */
    static final Duration GRACE = Duration.ofMinutes(2);

    private static final Logger LOG = LoggerFactory.getLogger(Plugins.class);

    private final List<Path> folders;
    private final Clock clock;
    private final Map<Path, Slot> slots = new LinkedHashMap<>();
    private final Map<LoadedJar, Instant> retired = new HashMap<>();
    private JarListing listing = JarListing.EMPTY;
    private volatile Registry registry = new Registry(Map.of(), List.of());
    private boolean closed;

    /** One file. A version that loaded waits as the candidate until it is adopted. */
    private static final class Slot {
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
        adopt(update -> true, next -> {});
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
     * Loads added and changed jars for {@link #adopt}, and releases versions whose grace has passed. Call it every
     * second or so: with nothing changed it only lists the folders.
     *
     * @return whether anything has changed
     */
    public synchronized boolean rescan() {
        if (closed) {
            return false;
        }
        JarListing before = listing;
        listing = before.next(folders);
        listing.stamps().forEach((jar, stamp) -> {
            if (!stamp.equals(before.stamps().get(jar))) {
                load(jar);
            }
        });
        releaseRetiredBy(clock.instant().minus(GRACE));
        return !listing.equals(before);
    }

    /**
     * Takes up all that was added, changed and removed in one swap.
     *
     * @param works asked of each new version of a provider that is serving. If not, the old version goes on, and the
     *     new one is asked about again next time
     * @param use gets the next registry first. If it throws, nothing changes
     */
    public synchronized void adopt(Predicate<Registry.Entry> works, Consumer<Registry> use) {
        Map<Path, LoadedJar> chosen = new HashMap<>();
        Map<Path, String> reasons = new LinkedHashMap<>();
        slots.forEach((jar, slot) -> {
            if (slot.serving != null && isListed(jar)) {
                chosen.put(jar, slot.serving);
            }
        });
        Set<String> waiting = new HashSet<>();
        for (Path jar : listing.stamps().keySet()) {
            Slot slot = requireNonNull(slots.get(jar));
            LoadedJar candidate = slot.candidate;
            String reason = candidate == null ? slot.refusal : objection(jar, candidate, chosen, works);
            if (reason != null) {
                reasons.put(jar, reason);
                waiting.addAll(candidate == null ? Set.of() : candidate.ids());
            } else if (candidate != null) {
                chosen.put(jar, candidate);
            }
        }
        // An update may come under another file name. While it is refused, the jar that it was to replace goes on.
        chosen.values().forEach(version -> waiting.removeAll(version.ids()));
        slots.forEach((jar, slot) -> {
            if (slot.serving != null && !Collections.disjoint(slot.serving.ids(), waiting)) {
                chosen.put(jar, slot.serving);
            }
        });

        Registry next = registryOf(chosen, reasons);
        use.accept(next);
        settle(chosen);
        logChanges(registry, next);
        registry = next;
    }

    @Override
    public synchronized void close() {
        closed = true;
        listing = JarListing.EMPTY;
        settle(Map.of());
        registry = new Registry(Map.of(), List.of());
        releaseRetiredBy(Instant.MAX);
    }

    private boolean isListed(Path jar) {
        return listing.stamps().containsKey(jar);
    }

    private void load(Path jar) {
        Slot slot = slots.computeIfAbsent(jar, added -> new Slot());
        retire(slot.candidate);
        try {
            slot.candidate = LoadedJar.load(jar);
            slot.refusal = null;
        } catch (PluginLoadException e) {
            slot.candidate = null;
            slot.refusal = e.reason();
        }
    }

    private @Nullable String objection(
            Path jar, LoadedJar candidate, Map<Path, LoadedJar> chosen, Predicate<Registry.Entry> works) {
        for (Map.Entry<Path, LoadedJar> other : chosen.entrySet()) {
            for (String id : other.getValue().ids()) {
                if (!other.getKey().equals(jar) && candidate.ids().contains(id)) {
                    return "is a duplicate: the provider " + id + " comes from " + other.getKey();
                }
            }
        }
        boolean fits = candidate.providers().stream()
                .filter(entry -> registry.providers().containsKey(entry.id()))
                .allMatch(works);
        // Every merchant's admins see this, and the cause names one merchant's settings.
        return fits ? null : "cannot use the running settings, so the old version goes on; the log says why";
    }

    private Registry registryOf(Map<Path, LoadedJar> chosen, Map<Path, String> reasons) {
        Map<String, Registry.Entry> providers = new HashMap<>();
        chosen.forEach((jar, version) -> {
            Registry.State state =
                    isListed(jar) && !reasons.containsKey(jar) ? Registry.State.ACTIVE : Registry.State.UPDATE_REFUSED;
            version.providers().forEach(entry -> providers.put(entry.id(), entry.in(state)));
        });
        List<Registry.Refusal> refusals = new ArrayList<>(listing.refusals());
        reasons.forEach((jar, reason) -> refusals.add(new Registry.Refusal(jar, reason)));
        return new Registry(providers, refusals);
    }

    private void settle(Map<Path, LoadedJar> chosen) {
        slots.forEach((jar, slot) -> {
            LoadedJar version = chosen.get(jar);
            if (!Objects.equals(version, slot.serving)) {
                retire(slot.serving);
                slot.serving = version;
                slot.candidate = version == null ? slot.candidate : null;
            }
            if (!isListed(jar)) {
                retire(slot.candidate);
                slot.candidate = null;
            }
        });
        slots.keySet().removeIf(jar -> !isListed(jar) && !chosen.containsKey(jar));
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
