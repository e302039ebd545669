package dev.wasl.server.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.schema.Wasl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.Named;
import org.junit.jupiter.api.Test;

/** The core names tables and columns only through the generated classes, so that a rename breaks the build. */
class TypedSqlTest {
    private static final Pattern TABLE = Pattern.compile(
            Stream.<Named>concat(Wasl.WASL.tableStream(), Wasl.WASL.sequenceStream())
                    .map(Named::getName)
                    .collect(Collectors.joining("|", "(?<![\\w.])wasl\\.(", ")\\b")),
            Pattern.CASE_INSENSITIVE);

    @Test
    void noSqlStringInTheCoreNamesATable() throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("../core/src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                tablesIn(Files.readString(file)).forEach(table -> found.add(file.getFileName() + ": " + table));
            }
        }
        assertThat(found).isEmpty();
    }

    @Test
    void theCheckTellsATableFromAPackage() {
        assertThat(
                        tablesIn(
                                "import dev.wasl.jobs.A; run(\"delete from wasl.jobs; select nextval('wasl.feed_positions')\");"))
                .containsExactly("wasl.jobs", "wasl.feed_positions");
    }

    @Test
    void noRecordCanBeFilledByPosition() {
        assertThat(Wasl.WASL.getTables())
                .isNotEmpty()
                .allSatisfy(table -> assertThat(table.getRecordType().getConstructors())
                        .allMatch(constructor -> constructor.getParameterCount() == 0));
    }

    private static List<String> tablesIn(String source) {
        return TABLE.matcher(source).results().map(MatchResult::group).toList();
    }
}
