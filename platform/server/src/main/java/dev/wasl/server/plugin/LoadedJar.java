package dev.wasl.server.plugin;

import dev.wasl.core.merchants.PluginGuard;
import dev.wasl.core.support.TimeLimit;
import dev.wasl.spi.Provider;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;
import org.pf4j.ClassLoadingStrategy;
import org.pf4j.JarPluginLoader;
import org.pf4j.JarPluginManager;
import org.pf4j.PluginClassLoader;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginLoader;
import org.pf4j.PluginState;
import org.pf4j.PluginWrapper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One version of one jar, running from a private copy. It has a PF4J manager to itself, because a manager holds one
 * version of a plugin and an update needs the old and the new at once.
 */
final class LoadedJar {
    private static final Logger LOG = LoggerFactory.getLogger(LoadedJar.class);

    private final Path folder;
    private final TimeLimit timeLimit = new TimeLimit(Integer.MAX_VALUE);
    private final Manager manager;
    private volatile boolean released;
    private volatile List<Registry.Entry> providers = List.of();

    private LoadedJar(Path folder) {
        this.folder = folder;
        manager = new Manager(folder);
    }

    /** Loads and starts the plugin, or throws {@link PluginLoadException}. */
    static LoadedJar load(Path jar) {
        LoadedJar loaded;
        try {
            loaded = new LoadedJar(Files.createTempDirectory("wasl-plugin-"));
        } catch (IOException e) {
            throw new PluginLoadException("cannot be copied to the temporary folder: " + e);
        }
        try {
            loaded.providers = loaded.timeLimit.run(PluginGuard.SETUP_TIMEOUT, () -> loaded.start(jar));
            return loaded;
        } catch (RuntimeException | Error e) {
            loaded.release();
            throw e instanceof PluginLoadException refused
                    ? refused
                    : new PluginLoadException(
                            e instanceof TimeLimit.Abandoned
                                    ? "did not load within " + PluginGuard.SETUP_TIMEOUT.toSeconds() + " s"
                                    : "failed to load: " + ExceptionUtils.getRootCauseMessage(e));
        }
    }

    List<Registry.Entry> providers() {
        return providers;
    }

    List<String> ids() {
        return providers.stream().map(Registry.Entry::id).toList();
    }

    /** Whether a call to it is under way, or has been since this was last asked. */
    boolean pollActivity() {
        return providers.stream().anyMatch(entry -> entry.guard().work().pollActivity());
    }

    /** Stops the plugin and frees its classes, even if it fails to stop. */
    void release() {
        released = true;
        try (PluginClassLoader classes = manager.classes) {
            if (!stopsCleanly()) {
                LOG.warn("The plugin for {} threw or timed out while stopping", ids());
            }
            PathUtils.deleteDirectory(folder);
        } catch (IOException e) {
            LOG.warn("Could not remove {}: {}", folder, e.toString());
        }
    }

    private boolean stop() {
        return List.copyOf(manager.getStartedPlugins()).stream()
                .allMatch(plugin -> manager.stopPlugin(plugin.getPluginId()) == PluginState.STOPPED);
    }

    private boolean stopsCleanly() {
        try {
            return timeLimit.run(PluginGuard.SETUP_TIMEOUT, this::stop);
        } catch (RuntimeException | Error e) {
            return false;
        }
    }

    private List<Registry.Entry> start(Path jar) {
        PluginWrapper plugin = manager.getPlugin(manager.loadPlugin(verifiedCopy(jar)));
        PluginDescriptor descriptor = plugin.getDescriptor();
        if (plugin.getPluginState() == PluginState.DISABLED) {
            throw new PluginLoadException(
                    "needs plugin API " + descriptor.getRequires() + ", and this host has " + Plugins.API_VERSION);
        }
        if (plugin.getPlugin() == null) {
            throw new PluginLoadException("has a Plugin-Class that cannot be created: " + descriptor.getPluginClass());
        }
        if (manager.startPlugin(plugin.getPluginId()) != PluginState.STARTED) {
            throw new PluginLoadException(
                    "failed to start: " + ExceptionUtils.getRootCauseMessage(plugin.getFailedException()));
        }
        if (released) {
            // It started after its timeout, when there was nothing to stop yet.
            stop();
            return List.of();
        }
        // PF4J's getExtensions would skip a broken provider, where the whole jar must be refused.
        Map<String, Registry.Entry> found = new TreeMap<>();
        for (String name : manager.getExtensionClassNames(plugin.getPluginId())) {
            Class<?> type = Failable.get(() -> plugin.getPluginClassLoader().loadClass(name));
            if (!(manager.getExtensionFactory().create(type) instanceof Provider<?> provider)) {
                throw new PluginLoadException("lists " + name + ", which is not a Provider");
            }
            String id = provider.id();
            if (!id.matches("[a-z0-9_]+") || id.equals("wallet") || id.equals("outside")) {
                throw new PluginLoadException("has the provider id \"" + id
                        + "\"; use lower-case letters, digits and _, and not \"wallet\" or \"outside\"");
            }
            if (!provider.sendsNotices()
                    && provider.inquiries().isEmpty()
                    && provider.reversals().isEmpty()) {
                throw new PluginLoadException(
                        "has neither notices nor inquiries for " + id + ", so no payment could be seen");
            }
            var entry = new Registry.Entry(
                    id,
                    provider,
                    descriptor.getVersion(),
                    Ability.of(provider),
                    Registry.State.ACTIVE,
                    jar,
                    PluginGuard.of(id));
            if (found.put(id, entry) != null) {
                throw new PluginLoadException("holds the provider " + id + " twice");
            }
        }
        if (found.isEmpty()) {
            throw new PluginLoadException("lists no provider in META-INF/extensions.idx");
        }
        return List.copyOf(found.values());
    }

    /** Classes load lazily, so damage that is not found now would be found by a payment. */
    private Path verifiedCopy(Path jar) {
        Path copy = folder.resolve("plugin.jar");
        try (ZipFile zip = new ZipFile(Files.copy(jar, copy).toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                CRC32 checksum = new CRC32();
                try (InputStream in = new CheckedInputStream(zip.getInputStream(entry), checksum)) {
                    in.transferTo(OutputStream.nullOutputStream());
                }
                if (checksum.getValue() != entry.getCrc()) {
                    throw new ZipException(entry.getName() + " is damaged");
                }
            }
            return copy;
        } catch (ZipException | EOFException e) {
            throw new PluginLoadException(
                    "is not a whole jar (" + e.getMessage() + "); it is tried again when it changes");
        } catch (IOException e) {
            throw new PluginLoadException("cannot be read: " + e);
        }
    }

    private static final class Manager extends JarPluginManager {
        private volatile @Nullable PluginClassLoader classes;

        Manager(Path root) {
            super(root);
        }

        @Override
        protected void validatePluginDescriptor(PluginDescriptor descriptor) {
            boolean complete = Stream.of(descriptor.getPluginId(), descriptor.getVersion())
                    .allMatch(entry -> entry != null && !entry.isBlank());
            if (!complete || descriptor.getRequires().equals("*")) {
                throw new IllegalArgumentException("its manifest needs Plugin-Id, Plugin-Version and Plugin-Requires");
            }
        }

        @Override
        protected boolean isPluginValid(PluginWrapper plugin) {
            String requires = plugin.getDescriptor().getRequires().strip();
            return Plugins.SUPPORTED_API_VERSIONS.stream()
                    .anyMatch(version -> getVersionManager().checkVersionConstraint(version, requires));
        }

        @Override
        protected PluginLoader createPluginLoader() {
            return new JarPluginLoader(this) {

                @Override
                public ClassLoader loadPlugin(Path jar, PluginDescriptor descriptor) {
                    var loader = new PluginClassLoader(
                            Manager.this, descriptor, new SharedClasses(), ClassLoadingStrategy.APD);
                    loader.addFile(jar.toFile());
                    classes = loader;
                    return loader;
                }
            };
        }
    }
}
