package dev.wasl.server.database;

import static java.util.Objects.requireNonNull;

import dev.wasl.server.config.DatabaseAddress;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * One user's hold on the PostgreSQL in a data folder. The first user starts the server and the last stops it,
 * whichever processes they are, so a short command and a host can come and go in any order.
 */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    /** File locks belong to the whole process, so its users of one folder share one attachment. */
    private static final Map<Path, Attachment> ATTACHMENTS = new HashMap<>();

    private static final Set<EmbeddedPostgres> HOLDS = new HashSet<>();

    private final Path folder;
    private final DatabaseAddress address;

    private EmbeddedPostgres(Path folder, DatabaseAddress address) {
        this.folder = folder;
        this.address = address;
    }

    /** Returns once the server takes connections, or throws {@link DatabaseUnavailable}. */
    public static EmbeddedPostgres open(Path dataDir) {
        synchronized (ATTACHMENTS) {
            try {
                Path folder = Files.createDirectories(
                                dataDir.resolve("postgres"), PosixFilePermissions.asFileAttribute(OWNER_ONLY))
                        .toRealPath();
                Files.setPosixFilePermissions(folder, OWNER_ONLY);
                Attachment attachment = ATTACHMENTS.get(folder);
                if (attachment == null) {
                    attachment = Attachment.to(folder);
                    ATTACHMENTS.put(folder, attachment);
                }
                EmbeddedPostgres hold = new EmbeddedPostgres(folder, attachment.address());
                HOLDS.add(hold);
                return hold;
            } catch (IOException e) {
                throw new DatabaseUnavailable("cannot start the embedded database in " + dataDir + ": " + describe(e));
            }
        }
    }

    public DatabaseAddress address() {
        return address;
    }

    @Override
    public void close() {
        synchronized (ATTACHMENTS) {
            if (HOLDS.remove(this) && HOLDS.stream().noneMatch(hold -> hold.folder.equals(folder))) {
                try {
                    requireNonNull(ATTACHMENTS.remove(folder)).detach();
                } catch (IOException e) {
                    throw new DatabaseUnavailable(
                            "cannot stop the embedded database in " + folder + ": " + describe(e));
                }
            }
        }
    }

    /** The message of a file system's exception is only the path; its type is the reason. */
    private static String describe(IOException e) {
        return e instanceof FileSystemException
                ? e.getClass().getSimpleName() + " " + e.getMessage()
                : String.valueOf(e.getMessage());
    }
}
