import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.jooq.codegen.GenerationTool;
import org.jooq.codegen.JavaGenerator;
import org.jooq.codegen.JavaWriter;
import org.jooq.meta.TableDefinition;
import org.jooq.meta.jaxb.Configuration;
import org.jooq.meta.jaxb.Database;
import org.jooq.meta.jaxb.ForcedType;
import org.jooq.meta.jaxb.Generate;
import org.jooq.meta.jaxb.Generator;
import org.jooq.meta.jaxb.Logging;
import org.jooq.meta.jaxb.Target;

/** Runs the migrations on a throwaway PostgreSQL and generates the jOOQ classes from it, unless they are current. */
public final class GenerateSchema {
    /** Only the previous release uses these. They stay for one release, so that its hosts can run beside this one's. */
    private static final String RETIRED =
            "wasl\\.reconciliations\\.(idempotency_key|fingerprint)|form_key|daily_tallies|tally_marks|untallied_events";

    private GenerateSchema() {}

    public static void main(String[] arguments) throws Exception {
        Path migrations = Path.of(arguments[0]);
        Path target = Path.of(arguments[1]);
        Path stamp = target.resolve("schema.stamp");
        String current = contentsOf(migrations);
        if (Files.exists(stamp) && Files.readString(stamp).equals(current)) {
            return;
        }
        try (EmbeddedPostgres postgres = EmbeddedPostgres.builder()
                        .setOverrideWorkingDirectory(Path.of(
                                        System.getProperty("java.io.tmpdir"),
                                        "wasl-codegen-" + System.getProperty("user.name"))
                                .toFile())
                        .start();
                Connection connection = postgres.getPostgresDatabase().getConnection()) {
            Flyway.configure()
                    .dataSource(postgres.getPostgresDatabase())
                    .schemas("wasl")
                    .locations("filesystem:" + migrations)
                    .load()
                    .migrate();
            GenerationTool tool = new GenerationTool();
            tool.setConnection(connection);
            Thread.currentThread().setContextClassLoader(GenerateSchema.class.getClassLoader());
            tool.run(configuration(target.resolve("generated-sources/jooq")));
        }
        removePositionalConstructors(target.resolve("generated-sources/jooq/dev/wasl/core/schema/tables/records"));
        Files.writeString(stamp, current);
    }

    /** Filled by position, two columns of one type could swap unnoticed. jOOQ has no setting that leaves these out. */
    private static void removePositionalConstructors(Path records) throws Exception {
        try (Stream<Path> files = Files.list(records)) {
            for (Path file : files.toList()) {
                Files.writeString(file, Files.readString(file).replaceAll("public \\w+Record\\(\\w[^}]*}", ""));
            }
        }
    }

    /** A record that has no configuration builds a new one each time that a key column is set. This one has no connection. */
    public static final class AttachedRecords extends JavaGenerator {
        @Override
        protected void generateRecordClassFooter(TableDefinition table, JavaWriter out) {
            out.println("private static final org.jooq.Configuration IDLE = new org.jooq.impl.DefaultConfiguration();");
            out.println("{ attach(IDLE); }");
        }
    }

    private static String contentsOf(Path folder) throws Exception {
        StringBuilder contents = new StringBuilder();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                contents.append(Files.readString(file));
            }
        }
        return contents.toString();
    }

    private static Configuration configuration(Path output) {
        return new Configuration()
                .withLogging(Logging.WARN)
                .withGenerator(new Generator()
                        .withName(AttachedRecords.class.getName())
                        .withDatabase(new Database()
                                .withInputSchema("wasl")
                                .withIncludeExcludeColumns(true)
                                .withExcludes("flyway_schema_history|" + RETIRED)
                                .withIncludeRoutines(false)
                                .withForcedTypes(List.of(
                                        new ForcedType().withName("INSTANT").withIncludeTypes("(?i:timestamp.*)"))))
                        .withGenerate(new Generate()
                                .withFluentSetters(true)
                                .withJavadoc(false)
                                .withIndexes(false))
                        .withTarget(new Target()
                                .withPackageName("dev.wasl.core.schema")
                                .withDirectory(output.toString())));
    }
}
