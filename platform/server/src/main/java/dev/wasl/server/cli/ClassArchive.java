package dev.wasl.server.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the JVM's archive of parsed and verified classes, which later starts map instead of reading the jars. The
 * launcher chooses a safe place for it, and has the JVM list the classes that it loads while there is none.
 */
final class ClassArchive {
    private static final Logger LOG = LoggerFactory.getLogger(ClassArchive.class);
    /** By then the classes that requests need are in the list too. */
    private static final Duration DELAY = Duration.ofSeconds(Long.getLong("wasl.archive.delay", 60));
    /** Making it takes 600 MB, and a container that runs out of memory may lose its host. */
    private static final long MIN_BYTES_BESIDE_HEAP = 1400L << 20;
    /** This build's, and the one that a rollback would use. */
    private static final int ARCHIVES_KEPT = 2;

    private final Path archive;
    private final Path folder;

    private ClassArchive(Path archive) {
        this.archive = archive;
        this.folder = requireNonNull(archive.getParent());
    }

    /** Never fails: without an archive, Wasl only starts more slowly. */
    static void maintain() {
        String archive = System.getProperty("wasl.archive");
        String classes = System.getProperty("wasl.archive.classes");
        try {
            if (archive != null && classes != null) {
                // This removes the file's name at once, so that nothing is left however the host ends.
                new ClassArchive(Path.of(archive)).makeLater(Files.newInputStream(Path.of(classes), DELETE_ON_CLOSE));
            } else if (archive != null && !System.getProperty("java.vm.info").contains("sharing")) {
                LOG.info("This JVM cannot use {}, so the next start makes it again", archive);
                Files.deleteIfExists(Path.of(archive));
            }
        } catch (IOException e) {
            LOG.warn("The class archive cannot be renewed: {}", e.toString());
        }
    }

    private void makeLater(InputStream loadedClasses) {
        Thread maker = new Thread(
                () -> {
                    try (loadedClasses) {
                        Thread.sleep(DELAY.toMillis());
                        makeUnlessAnotherHostDoes(loadedClasses);
                    } catch (IOException | RuntimeException e) {
                        LOG.warn("The class archive was not made, so starts stay slower: {}", e.toString());
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                },
                "wasl-class-archive");
        maker.setDaemon(true);
        maker.start();
    }

    private void makeUnlessAnotherHostDoes(InputStream loadedClasses) throws IOException, InterruptedException {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        if (memory - Runtime.getRuntime().maxMemory() < MIN_BYTES_BESIDE_HEAP) {
            LOG.info("There is too little memory beside the heap to make a class archive, so starts stay slower");
            return;
        }
        try (FileChannel locks = FileChannel.open(folder.resolve("classes.lock"), CREATE, WRITE);
                FileLock lock = locks.tryLock()) {
            if (lock != null && Files.notExists(archive)) {
                // What a host that was stopped meanwhile has left.
                for (Path unfinished : newestFirst("classes-unfinished-\\d+")) {
                    PathUtils.deleteDirectory(unfinished);
                }
                make(new String(loadedClasses.readAllBytes(), ISO_8859_1));
                for (Path old : newestFirst("classes-\\d+\\.jsa").stream()
                        .skip(ARCHIVES_KEPT)
                        .toList()) {
                    Files.delete(old);
                }
                LOG.info("Made the class archive {}, so later starts are quicker", archive);
            }
        }
    }

    /** It gets its name only when it is whole and on the disk, since a JVM crashes on one that was cut short. */
    private void make(String classes) throws IOException, InterruptedException {
        Path work = Files.createTempDirectory(folder, "classes-unfinished-");
        try {
            // The JVM may be writing the last line.
            Files.writeString(work.resolve("list"), classes.substring(0, classes.lastIndexOf('\n') + 1), ISO_8859_1);
            Path made = dump(work);
            Files.setPosixFilePermissions(made, PosixFilePermissions.fromString("r--------"));
            try (FileChannel file = FileChannel.open(made)) {
                file.force(true);
            }
            Files.move(made, archive, ATOMIC_MOVE);
        } finally {
            PathUtils.deleteDirectory(work);
        }
    }

    /** In another process, at the lowest priority, so that it neither delays nor endangers payments. */
    private static Path dump(Path work) throws IOException, InterruptedException {
        boolean compressed = Boolean.parseBoolean(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("UseCompressedOops")
                .getValue());
        ProcessBuilder builder = new ProcessBuilder(
                        "nice",
                        "-n",
                        "19",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xshare:dump",
                        "-Xmx256m",
                        "-XX:" + (compressed ? "+" : "-") + "UseCompressedOops",
                        "-XX:SharedClassListFile=list",
                        "-XX:SharedArchiveFile=archive",
                        "-cp",
                        System.getProperty("java.class.path"))
                .directory(work.toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH", "LANG", "LC_ALL", "LC_CTYPE"));
        Process java = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(java::destroyForcibly));
        String lastLine = java.inputReader().lines().reduce("", (earlier, later) -> later);
        if (java.waitFor() != 0) {
            throw new IOException("java -Xshare:dump ended with " + java.exitValue() + ": " + lastLine);
        }
        return work.resolve("archive");
    }

    private List<Path> newestFirst(String namePattern) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().matches(namePattern))
                    .sorted(Comparator.comparingLong(file -> -file.toFile().lastModified()))
                    .toList();
        }
    }
}
