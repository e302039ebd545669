package dev.wasl.server.config;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A place in the configuration. The path is the dotted keys that lead there, and is empty at the top.
 *
 * @param file null in a stored merchant's settings
 */
public record Location(@Nullable Path file, int line, String path) {
    static Location stored(String merchant) {
        return new Location(null, 0, "merchants." + merchant);
    }

    public boolean isStored() {
        return file == null;
    }

    /** The problem continues a sentence that starts with the path: "is required". */
    public ConfigError error(String problem) {
        return new ConfigError((isStored() ? "" : this + ": ") + (path.isEmpty() ? "the file" : path) + " " + problem);
    }

    /** The place of a key below this one, where its own line is not known. */
    public Location child(String key) {
        return child(key, line);
    }

    Location child(String key, int childLine) {
        return new Location(file, childLine, path.isEmpty() ? key : path + "." + key);
    }

    /** A relative path starts at the configuration file's folder. */
    Path resolve(String name) {
        if (file == null) {
            throw error("cannot name a file");
        }
        try {
            return file.toAbsolutePath().resolveSibling(name).normalize();
        } catch (InvalidPathException e) {
            throw error("is not a path that this system can use");
        }
    }

    Location onLine(int other) {
        return new Location(file, other, path);
    }

    @Override
    public String toString() {
        return file + ", line " + line;
    }
}
