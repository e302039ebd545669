package dev.wasl.server.backup;

import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Database;
import dev.wasl.core.support.Codec;
import dev.wasl.server.config.ConfigError;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jooq.DSLContext;
import org.jooq.exception.DataAccessException;
import org.postgresql.PGConnection;

/** Writes a backup while hosts go on serving. It migrates nothing, so a new Wasl can back up before it upgrades. */
public final class Backup {
    private Backup() {}

    /** The file is its owner's alone, and gets its name only once it is whole and on the disk. */
    public static Manifest write(Database database, Path file, Clock clock) {
        if (Files.exists(file)) {
            throw new ConfigError(file + " already exists, and was left as it is");
        }
        try {
            Path folder = requireNonNull(file.toAbsolutePath().getParent());
            Path unfinished = Files.createTempFile(folder, ".wasl-backup-", ".part");
            try (FileChannel channel = FileChannel.open(unfinished, WRITE);
                    FileChannel names = FileChannel.open(folder);
                    ZipOutputStream zip =
                            new ZipOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16))) {
                zip.setLevel(Deflater.BEST_SPEED);
                Manifest manifest = database.snapshot(sql -> dump(sql, zip, clock.instant()));
                zip.finish();
                zip.flush();
                channel.force(true);
                Files.move(unfinished, file);
                names.force(true);
                return manifest;
            } finally {
                Files.deleteIfExists(unfinished);
            }
        } catch (IOException | DataAccessException e) {
            throw new ConfigError(file + " was not written: " + Database.describe(e));
        }
    }

    private static Manifest dump(DSLContext sql, ZipOutputStream zip, Instant now) {
        List<String> tables = Manifest.tablesOf(sql);
        if (tables.isEmpty()) {
            throw new ConfigError("there is nothing to back up: Wasl has never served from this database");
        }
        Manifest manifest = new Manifest(
                now,
                sql.fetchSingle(
                                "select version from wasl.flyway_schema_history where version is not null order by installed_rank desc limit 1")
                        .get(0, String.class),
                tables,
                sql.fetch(
                                "select sequencename::text, last_value from pg_sequences where schemaname = 'wasl' and last_value is not null")
                        .intoMap(row -> row.get(0, String.class), row -> row.get(1, Long.class)));
        sql.connection(connection -> {
            zip.putNextEntry(new ZipEntry(Manifest.ENTRY));
            zip.write(Codec.show(manifest));
            // The driver writes row by row, and the compressor is slow at that.
            BufferedOutputStream rows = new BufferedOutputStream(zip, 1 << 16);
            for (String table : tables) {
                zip.putNextEntry(new ZipEntry(table));
                connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyOut("copy " + sql.render(Manifest.table(table)) + " to stdout", rows);
                rows.flush();
            }
        });
        return manifest;
    }
}
