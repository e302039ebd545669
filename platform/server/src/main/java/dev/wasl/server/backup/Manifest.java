package dev.wasl.server.backup;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jooq.DSLContext;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** @param schema the version of the last migration that had run */
public record Manifest(Instant takenAt, String schema, List<String> tables, Map<String, Long> sequences) {
    static final String ENTRY = "manifest.json";

    /** Those that others refer to come first. Unlogged tables hold nothing worth keeping, and migrating fills the two named here afresh. */
    static List<String> tablesOf(DSLContext sql) {
        return sql.fetch("""
                with recursive depths(oid, depth) as (
                    select conrelid, 1 from pg_constraint where contype = 'f'
                    union
                    select conrelid, depth + 1 from pg_constraint join depths on confrelid = depths.oid
                    where conrelid <> confrelid and depth < 20)
                select relname::text from pg_class
                where relnamespace = to_regnamespace('wasl') and relkind = 'r' and relpersistence = 'p'
                    and relname not in ('flyway_schema_history', 'database_lineage')
                order by (select max(depth) from depths where depths.oid = pg_class.oid) nulls first, 1""").getValues(0, String.class);
    }

    static Table<?> table(String name) {
        return DSL.table(DSL.name("wasl", name));
    }
}
