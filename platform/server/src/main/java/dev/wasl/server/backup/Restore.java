package dev.wasl.server.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.Migrations;
import dev.wasl.core.store.Restores;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Excerpt;
import dev.wasl.server.config.ConfigError;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import javax.sql.DataSource;
import org.flywaydb.core.api.FlywayException;
import org.jooq.DSLContext;
import org.jooq.JSON;
import org.jooq.exception.DataAccessException;
import org.postgresql.PGConnection;

/** Loads a backup into a database that holds nothing, in one transaction that also records the restore. */
public final class Restore {
    private static final int MAX_MANIFEST = 1 << 20;

    private Restore() {}

    /** The schema is left at the backup's version. */
    public static Manifest read(DataSource source, Path file, Clock clock) {
        Database database = new Database(source);
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 16))) {
            open(zip, Manifest.ENTRY);
            Manifest manifest = Codec.load(JSON.json(new String(zip.readNBytes(MAX_MANIFEST), UTF_8)), Manifest.class);
            database.write(Restore::lockEmptyTables);
            try {
                Migrations.runUpTo(source, manifest.schema());
            } catch (FlywayException e) {
                if (e.getCause() instanceof SQLException refused) {
                    throw new DataAccessException("the schema was not created", refused);
                }
                throw new ConfigError(file + " needs schema version " + manifest.schema()
                        + ", which may be a newer Wasl's: " + Excerpt.of(String.valueOf(e.getMessage())));
            }
            return database.write(sql -> load(sql, zip, manifest, clock));
        } catch (IOException | UncheckedIOException | DataAccessException e) {
            throw new ConfigError(file + " was not restored: " + Database.describe(e));
        }
    }

    private static Manifest load(DSLContext sql, ZipInputStream zip, Manifest manifest, Clock clock) {
        if (!Set.copyOf(lockEmptyTables(sql)).equals(Set.copyOf(manifest.tables()))) {
            throw new ConfigError("the database has other tables than the backup; restore into a new one");
        }
        sql.connection(connection -> {
            for (String table : manifest.tables()) {
                open(zip, table);
                // Old rows would each be noted as a late change. The backup has the true ones.
                sql.execute("alter table {0} disable trigger user", Manifest.table(table));
                // Reading an entry to its end checks its checksum.
                connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("copy " + sql.render(Manifest.table(table)) + " from stdin", zip);
                sql.execute("alter table {0} enable trigger user", Manifest.table(table));
                sql.execute("analyze {0}", Manifest.table(table));
            }
        });
        manifest.sequences()
                .forEach((name, value) -> sql.fetch("select setval(format('wasl.%I', ?::text), ?)", name, value));
        Restores.record(sql, clock.instant());
        return manifest;
    }

    private static List<String> lockEmptyTables(DSLContext sql) {
        List<String> tables = Manifest.tablesOf(sql);
        // Asked first, so that a database in use is refused without being stalled.
        requireEmpty(sql, tables);
        tables.forEach(table -> sql.execute("lock table {0} in exclusive mode", Manifest.table(table)));
        requireEmpty(sql, tables);
        return tables;
    }

    private static void requireEmpty(DSLContext sql, List<String> tables) {
        if (tables.stream().anyMatch(table -> sql.fetchExists(Manifest.table(table)))) {
            throw new ConfigError(
                    "the database already holds data, and was left as it is; restore into an empty data_dir or database");
        }
    }

    private static void open(ZipInputStream zip, String name) throws IOException {
        ZipEntry entry = zip.getNextEntry();
        if (entry == null || !entry.getName().equals(name)) {
            throw new ZipException("it is not a whole backup of Wasl's, since it lacks " + name);
        }
    }
}
