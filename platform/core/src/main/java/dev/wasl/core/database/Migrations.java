package dev.wasl.core.database;

import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

public final class Migrations {
    private Migrations() {}

    /** Safe when several hosts start together. A schema from a newer Wasl is refused. */
    public static void run(DataSource source) {
        Flyway.configure(Migrations.class.getClassLoader())
                .dataSource(source)
                .schemas("wasl")
                .ignoreMigrationPatterns(new String[0])
                .load()
                .migrate();
    }
}
