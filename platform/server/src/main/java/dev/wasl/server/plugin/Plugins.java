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

    /** How long a replaced version is kept after its last call, since a job that holds it may make another. */
    static final Duration GRACE = Duration.ofMinutes(5);

    private static final Logger LOG = LoggerFactory.getLogger(Plugins.class);

    private final List<Path> folders;
    private final Clock clock;
    /** What each jar holds now. That version may be serving, or waiting to be adopted. */
    private final Map<Path, LoadedJar> latest = new HashMap<>();

    private final Map<Path, String> loadFailures = new HashMap<>();
    /** Every version that has not been released. */
    private final Map<LoadedJar, Instant> lastUsed = new HashMap<>();

    private Map<Path, LoadedJar> serving = Map.of();
    private JarListing listing = JarListing.EMPTY;
    private volatile Registry registry = new Registry(Map.of(), List.of());
    private boolean closed;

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
        latest.keySet().removeIf(jar -> !isListed(jar));
        loadFailures.keySet().removeIf(jar -> !isListed(jar));
        releaseUnused();
        return !listing.equals(before);
    }

    /**
     * Applies all additions, updates and removals in one swap.
     *
     * @param accepts asked of each new version of a provider that is serving. If not, the old version goes on, and the
     *     new one is asked about again next time
     * @param use gets the next registry first. If it throws, nothing changes
     */
    public synchronized void adopt(Predicate<Registry.Entry> accepts, Consumer<Registry> use) {
        Map<Path, LoadedJar> chosen = new HashMap<>(serving);
        chosen.keySet().removeIf(jar -> !isListed(jar));
        Map<Path, String> reasons = new LinkedHashMap<>();
        Set<String> waiting = new HashSet<>();
        for (Path jar : listing.stamps().keySet()) {
            LoadedJar candidate = latest.get(jar);
            if (candidate == null) {
                reasons.put(jar, requireNonNull(loadFailures.get(jar)));
            } else if (!candidate.equals(serving.get(jar))) {
                String reason = refusalOf(jar, candidate, chosen, accepts);
                if (reason == null) {
                    chosen.put(jar, candidate);
                } else {
                    reasons.put(jar, reason);
                    waiting.addAll(candidate.ids());
                }
            }
        }
        // An update may come under another file name. While it is refused, the jar that it was to replace goes on.
        chosen.values().forEach(version -> waiting.removeAll(version.ids()));
        serving.forEach((jar, version) -> {
            if (!Collections.disjoint(version.ids(), waiting)) {
                chosen.put(jar, version);
            }
        });

        Registry next = registryOf(chosen, reasons);
        use.accept(next);
        serving.values().forEach(version -> lastUsed.put(version, clock.instant()));
        serving = chosen;
        logChanges(registry, next);
        registry = next;
    }

    @Override
    public synchronized void close() {
        closed = true;
        listing = JarListing.EMPTY;
        serving = Map.of();
        latest.clear();
        registry = new Registry(Map.of(), List.of());
        lastUsed.keySet().forEach(LoadedJar::release);
        lastUsed.clear();
    }

    private boolean isListed(Path jar) {
        return listing.stamps().containsKey(jar);
    }

    private void load(Path jar) {
        try {
            LoadedJar version = LoadedJar.load(jar);
            latest.put(jar, version);
            lastUsed.put(version, clock.instant());
        } catch (PluginLoadException e) {
            latest.remove(jar);
            loadFailures.put(jar, requireNonNull(e.getMessage()));
        }
    }

    private @Nullable String refusalOf(
            Path jar, LoadedJar candidate, Map<Path, LoadedJar> chosen, Predicate<Registry.Entry> accepts) {
        for (Map.Entry<Path, LoadedJar> other : chosen.entrySet()) {
            for (String id : other.getValue().ids()) {
                if (!other.getKey().equals(jar) && candidate.ids().contains(id)) {
                    return "is a duplicate: the provider " + id + " comes from " + other.getKey();
                }
            }
        }
        boolean fits = candidate.providers().stream()
                .filter(entry -> registry.providers().containsKey(entry.id()))
                .allMatch(accepts);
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
        List<Registry.RejectedJar> refusals = new ArrayList<>(listing.refusals());
        reasons.forEach((jar, reason) -> refusals.add(new Registry.RejectedJar(jar, reason)));
        return new Registry(providers, refusals);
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

    private void releaseUnused() {
        Instant now = clock.instant();
        Map.copyOf(lastUsed).forEach((version, last) -> {
            if (version.pollActivity() || serving.containsValue(version) || latest.containsValue(version)) {
                lastUsed.put(version, now);
            } else if (!last.plus(GRACE).isAfter(now)) {
                lastUsed.remove(version);
                version.release();
            }
        });
    }
}
