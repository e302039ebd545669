package dev.wasl.server.statement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.sun.management.ThreadMXBean;
import dev.wasl.server.fuzz.StatementTarget;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Reports;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WorkbookLimitsTest {
    private static final String HUGE = "a".repeat(2 << 20);
    private static final String END = "</row></sheetData>";

    @TempDir
    Path folder;

    static Stream<Arguments> excesses() {
        String piece = "more than 1 MiB";
        return Stream.of(
                arguments("a shared text", "<t>date</t>", "<t>" + HUGE + "</t>", piece),
                arguments("a shared text in runs", "<t>date</t>", "<r><t>a</t></r>".repeat(100_000), piece),
                arguments("an attribute", "r=\"A2\"", "x=\"" + HUGE + "\"", piece),
                arguments("a comment", "<sheetData>", "<!--" + HUGE + "--><sheetData>", piece),
                arguments(
                        "copies of a formula",
                        END,
                        "<c><f t=\"shared\" si=\"0\" ref=\"F2:Z2\">" + "1".repeat(8000) + "</f></c>"
                                + "<c><f t=\"shared\" si=\"0\"/></c>".repeat(200) + END,
                        piece),
                arguments(
                        "copies of a text",
                        END,
                        "<c t=\"s\"><v>0</v></c>".repeat(5000) + END,
                        "more than 65536 characters in row 2 of sheet Day"),
                arguments("a text's number", "<v>4</v>", "<v>2000000000</v>", "which is not there"),
                arguments("a number", "1.5E2", "1".repeat(101), "over 100 digits"),
                arguments("nesting", "<sheetData>", "<a>".repeat(101) + "<sheetData>", "100 levels"),
                arguments(
                        "sheets",
                        "<sheets>",
                        "<sheets>" + "<sheet name=\"x\" r:id=\"r1\"/>".repeat(100),
                        "100 sheets"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("excesses")
    void refusesTooMuchOf(String what, String sound, String excess, String cause) throws IOException {
        Path file = workbook(sound, excess);

        assertThatThrownBy(() -> read(file)).isInstanceOf(InvalidField.class).hasMessageContaining(cause);
    }

    @Test
    void aHugeCellIsRefusedWithoutEverBeingInMemory() throws IOException {
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        assertThat(read(workbook("", ""))).hasSize(1);
        Path file = workbook("<t>charge</t>", "<t>" + HUGE.repeat(8) + "</t>");
        long before = thread.getCurrentThreadAllocatedBytes();

        assertThatThrownBy(() -> read(file)).hasMessageContaining("a cell, row or shared text of more than 1 MiB");

        assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(8 << 20);
    }

    @Test
    void whatTheReaderKeepsMustFitItsRoomHoweverLittleXmlItTakes() throws IOException {
        Path file = workbook("</sst>", "<si/>".repeat(40_000) + "</sst>");

        WorkbookLimits.check(file, 2 << 20);
        assertThatThrownBy(() -> WorkbookLimits.check(file, 1 << 20)).hasMessageContaining("more than 1 MiB of memory");
    }

    @Test
    void theLimitIsOnEachRowAndNotOnTheSheet() throws IOException {
        String row = "<row r=\"3\"><c t=\"inlineStr\"><is><t>A note " + "a".repeat(60_000) + "</t></is></c></row>";

        assertThat(read(workbook("</sheetData>", row.repeat(20) + "</sheetData>")))
                .hasSize(1);
    }

    private Path workbook(String sound, String replacement) throws IOException {
        return Files.write(
                folder.resolve("s.xlsx"),
                StatementTarget.zipped(
                        StatementTarget.WORKBOOK.replace(sound, replacement).getBytes(UTF_8)));
    }

    private static List<Reports.Line> read(Path file) {
        List<Reports.Line> lines = new ArrayList<>();
        new StatementFile(file, List.of(StatementFormat.PLAIN), ZoneOffset.UTC).read(lines::add);
        return lines;
    }
}
