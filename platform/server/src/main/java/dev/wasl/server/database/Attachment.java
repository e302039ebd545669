package dev.wasl.server.database;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.wasl.core.jobs.PeriodicTask;
import dev.wasl.server.config.DatabaseAddress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This process's use of a cluster. Two bytes of one file are locked: the turn, held alone while starting or stopping,
 * and the presence, shared by every process that uses the server. The system drops both when a process dies, so a
 * server that runs with nobody present is an orphan.
 */
final class Attachment {
    private static final Logger LOG = LoggerFactory.getLogger(Attachment.class);
    private static final long TURN = 0;
    private static final long PRESENCE = 1;

    private final Cluster cluster;
    private final FileChannel locks;
    private final FileLock presence;
    private final DatabaseAddress address;
    private final PeriodicTask task = new PeriodicTask("database-watchdog", this::revive);

    private Attachment(Cluster cluster, FileChannel locks) throws IOException {
        this.cluster = cluster;
        this.locks = locks;
        try (FileLock turn = locks.lock(TURN, 1, false)) {
            pruneLogs();
            if (alone(locks)) {
                if (cluster.isRunning()) {
                    LOG.warn("Restarting the embedded database, which an earlier run left behind");
                    cluster.stop();
                }
                cluster.choosePort();
                cluster.start();
            } else if (!cluster.isRunning()) {
                // From another container the locks are seen and the server is not. A second one would corrupt the data.
                throw new IOException("another process is using it, but its server cannot be seen from here."
                        + " Run this in that process's container, or try again if the server is restarting");
            }
            this.address = cluster.address();
            this.presence = locks.lock(PRESENCE, 1, true);
        }
        task.startEverySecond();
    }

    static Attachment to(Path folder) throws IOException {
        FileChannel locks = FileChannel.open(folder.resolve("lock"), CREATE, READ, WRITE);
        try {
            return new Attachment(new Cluster(folder), locks);
        } catch (IOException | RuntimeException e) {
            locks.close();
            throw e;
        }
    }

    DatabaseAddress address() {
        return address;
    }

    synchronized void detach() throws IOException {
        task.close();
        try (locks;
                FileLock turn = locks.lock(TURN, 1, false)) {
            presence.release();
            if (alone(locks) && cluster.isRunning()) {
                cluster.stop();
            }
        }
    }

    /** Nothing else would restart a server that died. It keeps its port, so the pools find it again. */
    private synchronized void revive() {
        pruneLogs();
        try {
            if (locks.isOpen() && !cluster.isRunning()) {
                try (FileLock turn = locks.lock(TURN, 1, false)) {
                    if (!cluster.isRunning()) {
                        LOG.error("The embedded database has stopped; starting it again");
                        cluster.start();
                    }
                }
            }
        } catch (IOException e) {
            LOG.error("The embedded database did not start: {}", e.getMessage());
        }
    }

    private void pruneLogs() {
        try {
            cluster.logs().prune();
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("The embedded database's old logs were not deleted: {}", e.toString());
        }
    }

    private static boolean alone(FileChannel locks) throws IOException {
        try (FileLock only = locks.tryLock(PRESENCE, 1, false)) {
            return only != null;
        }
    }
}
