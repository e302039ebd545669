package dev.wasl.server.plugin;

import dev.wasl.spi.Provider;
import java.util.List;

/** All that a plugin sees besides its own jar: the JDK and the API. It is asked first, so a bundled copy never wins. */
final class SharedClasses extends ClassLoader {
    private static final List<String> PACKAGES = List.of("dev.wasl.spi.", "org.pf4j.", "org.jspecify.");

    static {
        registerAsParallelCapable();
    }

    SharedClasses() {
        super("plugin-api", getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (PACKAGES.stream().noneMatch(name::startsWith)) {
            throw new ClassNotFoundException(name);
        }
        return Provider.class.getClassLoader().loadClass(name);
    }
}
