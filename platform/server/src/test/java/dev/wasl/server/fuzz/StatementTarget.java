package dev.wasl.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.server.statement.StatementFile;
import dev.wasl.server.statement.StatementFormat;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Reports;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Jazzer's way into the statement reader. A workbook's input is its parts, since no mutation survives a zip's checksums. */
public final class StatementTarget {
    private static final List<String> PARTS = List.of(
            "xl/worksheets/sheet1.xml",
            "xl/workbook.xml",
            "xl/sharedStrings.xml",
            "xl/_rels/workbook.xml.rels",
            "[Content_Types].xml");
    private static final String BETWEEN_PARTS = "\f";

    static final String CSV = """
            transaction_id,type,amount,currency,date,fee,charge_id
            1001,charge,"1,150.00",EGP,2027-01-31 14:30:00+02:00,2.5,
            ="1002",refund,(L.E. 10),EGP,31 Jan 2027 2:30 pm,-,1001
            ١٠٠٣,دفع,١٥٠٫٥,ج.م,46418.5,,
            """;
    public static final String WORKBOOK = String.join(
            BETWEEN_PARTS,
            """
            <worksheet><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c>\
            <c r="C1" t="s"><v>2</v></c><c r="D1" t="s"><v>3</v></c><c r="E1" t="s"><v>4</v></c></row>\
            <row r="2"><c r="A2"><v>1001</v></c><c r="B2" t="inlineStr"><is><t>charge</t></is></c>\
            <c r="C2"><f>100+50</f><v>1.5E2</v></c><c r="D2" t="str"><v>EGP</v></c><c r="E2"><v>46418.5</v></c></row>\
            </sheetData></worksheet>""",
            """
            <workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">\
            <workbookPr date1904="false"/><sheets><sheet name="Day" sheetId="1" r:id="r1"/></sheets></workbook>""",
            """
            <sst><si><t>transaction_id</t></si><si><t>type</t></si><si><t>amount</t></si>\
            <si><t>currency</t></si><si><t>date</t></si></sst>""",
            "<Relationships><Relationship Id=\"r1\" Target=\"worksheets/sheet1.xml\"/></Relationships>",
            """
            <Types><Override PartName="/xl/workbook.xml" \
            ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/>\
            <Override PartName="/xl/sharedStrings.xml" \
            ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>""");

    private static String format;

    private StatementTarget() {}

    public static void fuzzerInitialize(String[] arguments) {
        format = arguments[0];
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        try {
            read(format, input, Path.of("statement"));
        } catch (InvalidField expected) {
            // The one way to refuse a file.
        }
    }

    static List<Reports.Line> read(String format, byte[] input, Path scratch) throws IOException {
        List<Reports.Line> lines = new ArrayList<>();
        Files.write(scratch, format.equals("xlsx") ? zipped(input) : input);
        new StatementFile(scratch, List.of(StatementFormat.PLAIN), ZoneOffset.UTC).read(lines::add);
        return lines;
    }

    public static byte[] zipped(byte[] input) throws IOException {
        String[] parts = new String(input, UTF_8).split(BETWEEN_PARTS, PARTS.size());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < parts.length; i++) {
                zip.putNextEntry(new ZipEntry(PARTS.get(i)));
                zip.write(parts[i].getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
