package dev.wasl.server.database;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.file.PathUtils;
import org.tukaani.xz.XZInputStream;

/** PostgreSQL's programs for this system, which ship as archives on the class path. */
final class Binaries {
    private Binaries() {}

    /** Unpacks them on first use. The folder is named for the archive's checksum, so an upgrade gets a new one. */
    static Path unpackedIn(Path folder) throws IOException {
        URL archive = archive();
        long checksum =
                ((JarURLConnection) archive.openConnection()).getJarEntry().getCrc();
        Path binaries = folder.resolve("binaries-" + Long.toHexString(checksum));
        if (Files.notExists(binaries)) {
            Path unfinished = folder.resolve("binaries.new");
            if (Files.exists(unfinished)) {
                PathUtils.deleteDirectory(unfinished);
            }
            unpack(archive, unfinished);
            Files.move(unfinished, binaries);
        }
        return binaries;
    }

    private static URL archive() throws IOException {
        String system = System.getProperty("os.name");
        String processor = System.getProperty("os.arch");
        String name = "/postgres-" + system.replace("Mac OS X", "darwin").toLowerCase(Locale.ROOT) + "-"
                + processor.replace("amd64", "x86_64").replace("aarch64", "arm_64") + ".txz";
        URL archive = Binaries.class.getResource(name);
        if (archive == null) {
            throw new IOException("there is none for " + system + " on " + processor + "; set `database`");
        }
        return archive;
    }

    private static void unpack(URL archive, Path target) throws IOException {
        try (var tar = new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(archive.openStream())))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path path = target.resolve(entry.getName());
                Files.createDirectories(requireNonNull(path.getParent()));
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(path, Path.of(entry.getLinkName()));
                } else if (entry.isLink()) {
                    Files.createLink(path, target.resolve(entry.getLinkName()));
                } else if (entry.isFile()) {
                    Files.copy(tar, path);
                    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
                }
            }
        }
    }
}
