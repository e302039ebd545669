package dev.wasl.server.plugin;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The jars in some folders at one moment, by folder and then by name.
 *
 * @param stamps for each jar, something that changes whenever it does
 */
record JarListing(Map<Path, Map<String, Object>> stamps, List<Registry.RejectedJar> refusals) {
    static final JarListing EMPTY = new JarListing(Map.of(), List.of());

    JarListing next(List<Path> folders) {
        JarListing next = new JarListing(new LinkedHashMap<>(), new ArrayList<>());
        folders.forEach(folder -> next.add(folder, stamps.keySet()));
        return next;
    }

    private void add(Path folder, Set<Path> known) {
        Set<Path> jars = new TreeSet<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder, "[!.]*.jar")) {
            listing.forEach(jars::add);
        } catch (NoSuchFileException e) {
            refusals.add(new Registry.RejectedJar(folder, "does not exist"));
        } catch (IOException | DirectoryIteratorException e) {
            refusals.add(new Registry.RejectedJar(folder, "cannot be listed: " + e));
            // A folder that cannot be listed may still hold its jars.
            known.stream().filter(jar -> folder.equals(jar.getParent())).forEach(jars::add);
        }
        for (Path jar : jars) {
            try {
                // A copy can keep the size and the modification time, but never the time of the change.
                stamps.put(jar, Files.readAttributes(jar, "unix:size,lastModifiedTime,ctime,ino"));
            } catch (IOException e) {
                refusals.add(new Registry.RejectedJar(jar, "cannot be read: " + e));
            }
        }
    }
}
