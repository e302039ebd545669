package dev.wasl.server.plugin;

import dev.wasl.core.merchants.PluginGuard;
import dev.wasl.spi.Provider;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.pf4j.ClassLoadingStrategy;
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
    private static final Duration MAX_LOAD = Duration.ofSeconds(10);

    private final Path folder;
    private volatile @Nullable PluginClassLoader classes;
    private List<Registry.Entry> providers = List.of();

    private LoadedJar(Path folder) {
        this.folder = folder;
    }

    /** Runs the plugin's code on a thread of its own, so that one that hangs holds up no other. */
    static LoadedJar load(Path jar) throws PluginLoadException {
        LoadedJar loaded;
        try {
            loaded = new LoadedJar(Files.createTempDirectory("wasl-plugin-"));
        } catch (IOException e) {
            throw new PluginLoadException("cannot be copied to the temporary folder: " + e);
        }
        FutureTask<List<Registry.Entry>> loading = new FutureTask<>(() -> loaded.open(jar));
        Thread thread = new Thread(loading, "plugin-loader");
        thread.setDaemon(true);
        thread.start();
        String reason;
        try {
            loaded.providers = loading.get(MAX_LOAD.toSeconds(), TimeUnit.SECONDS);
            return loaded;
        } catch (ExecutionException e) {
            reason = e.getCause() instanceof PluginLoadException refused
                    ? refused.reason()
                    : "failed to load: " + ExceptionUtils.getRootCauseMessage(e);
        } catch (TimeoutException e) {
            reason = "did not load within " + MAX_LOAD.toSeconds() + " s";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            reason = "was interrupted while loading";
        }
        loading.cancel(true);
        loaded.release();
        throw new PluginLoadException(reason);
    }

    List<Registry.Entry> providers() {
        return providers;
    }

    List<String> ids() {
        return providers.stream().map(Registry.Entry::id).toList();
    }

    void release() {
        try (PluginClassLoader closing = classes) {
            PathUtils.deleteDirectory(folder);
        } catch (IOException e) {
            LOG.warn("Could not remove {}: {}", folder, e.toString());
        }
    }

    private List<Registry.Entry> open(Path jar) throws IOException, ReflectiveOperationException, PluginLoadException {
        Path copy = folder.resolve("plugin.jar");
        Files.copy(jar, copy, StandardCopyOption.REPLACE_EXISTING);
        requireWhole(copy);
        Manager manager = new Manager(folder);
        PluginWrapper plugin = manager.getPlugin(manager.loadPlugin(copy));
        PluginDescriptor descriptor = plugin.getDescriptor();
        if (plugin.getPluginState() == PluginState.DISABLED) {
            throw new PluginLoadException(
                    "needs plugin API " + descriptor.getRequires() + ", and this host has " + Plugins.API_VERSION);
        }
        Map<String, Registry.Entry> found = new TreeMap<>();
        for (String name : manager.getExtensionClassNames(plugin.getPluginId())) {
            Class<?> type = plugin.getPluginClassLoader().loadClass(name);
            if (!(type.getConstructor().newInstance() instanceof Provider<?> provider)) {
                throw new PluginLoadException("lists " + name + ", which is not a Provider");
            }
            String id = provider.id();
            if (!id.matches("[a-z0-9_]+") || id.equals("wallet")) {
                throw new PluginLoadException(
                        "has the provider id \"" + id + "\"; use lower-case letters, digits and _, and not \"wallet\"");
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
    private static void requireWhole(Path jar) throws IOException, PluginLoadException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                CRC32 checksum = new CRC32();
                try (InputStream in = new CheckedInputStream(zip.getInputStream(entry), checksum)) {
                    in.transferTo(OutputStream.nullOutputStream());
                }
                if (checksum.getValue() != entry.getCrc()) {
                    throw new ZipException(entry.getName() + " is damaged");
                }
            }
        } catch (ZipException | EOFException e) {
            throw new PluginLoadException(
                    "is not a whole jar (" + e.getMessage() + "); it is tried again when it changes");
        }
    }

    private final class Manager extends JarPluginManager {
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
            return new PluginLoader() {
                @Override
                public boolean isApplicable(Path jar) {
                    return true;
                }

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
