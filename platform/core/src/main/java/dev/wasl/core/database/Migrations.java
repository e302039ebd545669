package dev.wasl.core.database;

import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.exception.FlywayValidateException;

public final class Migrations {
    private Migrations() {}

    /** Safe when several hosts start together. A schema from a newer Wasl is refused. */
    public static void run(DataSource source) {
        runUpTo(source, "latest");
    }

    /** The version is that of a migration which this Wasl has. */
    public static void runUpTo(DataSource source, String version) {
        Flyway flyway = Flyway.configure(Migrations.class.getClassLoader())
                .dataSource(source)
                .schemas("wasl")
                .ignoreMigrationPatterns(new String[0])
                .target(version)
                .load();
        try {
            flyway.migrate();
        } catch (FlywayValidateException e) {
            MigrationInfo current = flyway.info().current();
            if (current != null && current.getState() == MigrationState.FUTURE_SUCCESS) {
                throw new FlywayException(
                        "a newer Wasl has taken its schema to version " + current.getVersion()
                                + ", which this one does not know. Run the newer Wasl, or restore a backup from before the upgrade",
                        e);
            }
            throw e;
        }
    }
}
