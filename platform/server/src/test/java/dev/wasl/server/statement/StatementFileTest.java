package dev.wasl.server.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file as an accountant saves it gives the clean file's lines, or a refusal that names the row and the cause. */
class StatementFileTest {
    private static final ZoneId CAIRO = ZoneId.of("Africa/Cairo");
    private static final String HEADER = "transaction_id,type,amount,currency,date,fee\n";
    private static final Instant AT = Instant.parse("2027-01-15T12:30:00Z");
    private static final List<Reports.Line> CLEAN = List.of(
            new Reports.Line(
                    Reports.Kind.CHARGE,
                    "192036465",
                    "192036465",
                    List.of(),
                    Money.of(125_050, "EGP"),
                    Money.of(3_130, "EGP"),
                    AT),
            new Reports.Line(Reports.Kind.REFUND, "pi_7", "pi_7", List.of(), Money.of(200_000, "EGP"), null, AT));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER
                        + "192036465,charge,1250.50,EGP,2027-01-15T12:30:00Z,31.30\npi_7,refund,２０００．０,ＥＧＰ,2027-01-15 14:30:00,\n",
                """
                \uFEFFsep=;\r
                Statement, January\r
                \r
                 Transaction ID ;TYPE;Amount;Currency;Date;Fee\r
                ;;;;;\r
                192036465;Charge;1.250,50;egp;15.01.2027 14:30;31,3\r
                pi_7;REFUND;-2.000;EGP;1/15/2027 2:30 PM;-\r
                Total;;-749,50;EGP;;31,30\r
                Printed on 16 January\r
                """,
                """
                رقم العملية\tالنوع\tالمبلغ\tالعملة\tالتاريخ\tالرسوم
                ١٩٢٠٣٦٤٦٥\tدفع\t١٬٢٥٠٫٥٠\tج.م\t١٥/١/٢٠٢٧ ٢:٣٠ م\t٣١٫٣
                \u200Fpi_7\tاسترداد\t٢٠٠٠ ج.م.\tEGP\t15 يناير 2027 14:30\t
                الإجمالي\t\t٣٢٥٠٫٥\t\t\t
                """,
                HEADER + "192036465.0,charge,\"EGP 1,250.50\",EGP,\"Jan 15, 2027 14:30\",-31.30\n" + HEADER
                        + "'pi_7,refund,\"(2,000)\",EGP,46402.6041666667\n,,3250.50,,,\n"
            })
    void readsTheSameLinesFrom(String text) throws IOException {
        assertThat(read(text)).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7,charge,5,EGP,03/04/2027            | row 2: date "03/04/2027" is ambiguous
            7,charge,5,EGP,2027-02-30            | row 2: date "2027-02-30" is not a date
            1.92E+08,charge,5,EGP,2027-01-15     | row 2: transaction_id "1.92E+08" was rounded by a spreadsheet
            ,charge,5,EGP,2027-01-15             | row 2: transaction_id is empty
            7,charge,1.234,EGP,2027-01-15        | row 2: amount "1.234" could have decimals or thousands
            7,charge,1.50,EGP,2027-01-15,2.755   | row 2: fee "2.755" is too large, or has more than the 2 decimals
            7,charge,-5,EGP,2027-01-15           | row 2: amount "-5" is negative
            7,charge,5 USD,EGP,2027-01-15        | row 2: amount "5 USD" is not a number of EGP
            7,refund,5,EGP,2027-01-15,-1         | row 2: fee "-1" could be a fee that was kept
            7,loan,5,EGP,2027-01-15              | row 2: type "loan" is not charge, refund, chargeback, fee or payout
            7,charge,5,EGP,2027-01-15,1,50       | more cells in row 2 than in its header
            7                                    | row 2: type is empty
            """)
    void refuses(String row, String cause) {
        assertThatThrownBy(() -> read(HEADER + row))
                .isInstanceOf(InvalidField.class)
                .hasMessageContaining(cause);
    }

    @Test
    void namesAMissingOrRepeatedColumn() {
        assertThatThrownBy(() -> read("Title\ntransaction_id;type;sum;currency;date\n"))
                .hasMessageContaining("has no column amount; row 2 has: transaction_id, type, sum");
        assertThatThrownBy(() -> read("Amount," + HEADER)).hasMessageContaining("2 columns for amount");
        assertThatThrownBy(() -> read("")).hasMessage("file is empty");
    }

    @Test
    void refusesAnOverlongRowButNotAQuoteThatOnlyAnotherSeparatorWouldLeaveOpen() throws IOException {
        assertThatThrownBy(() -> read(HEADER + "7,charge,5,EGP,2027-01-15," + " ".repeat(Table.MAX_ROW + 1)))
                .isInstanceOf(InvalidField.class)
                .hasMessageContainingAll("line 2", "65536");

        String row = "7;charge;5;EGP;2027-01-15;";
        assertThat(read("transaction_id;type;amount;currency;date;note\n" + row + "\"a,\"\n"
                        + (row + "\n").repeat(3000)))
                .hasSize(3001);
    }

    @Test
    void threeDecimalsArePlainForDinars() throws IOException {
        assertThat(read(HEADER + "7,charge,1.250,KWD,2027-01-15").get(0).amount())
                .isEqualTo(Money.of(1250, "KWD"));
    }

    @Test
    void followsTheProvidersFormat() throws IOException {
        Charset windows = Charset.forName("windows-1256");
        StatementFormat format = new StatementFormat(
                Map.of(Column.TRANSACTION_ID, List.of("المرجع"), Column.CHARGE_ID, List.of("Parent")),
                Map.of(Reports.Kind.REFUND, List.of("Void")),
                List.of("Payout"),
                Optional.of(Currency.getInstance("EGP")),
                Optional.of(StatementFormat.DateOrder.DAY_FIRST),
                Optional.of(StatementFormat.DecimalMark.COMMA),
                Optional.of(ZoneOffset.UTC),
                windows,
                Optional.empty());
        Path file = Files.writeString(
                folder.resolve("s.csv"),
                "المرجع;parent;type;amount;date\n8;7;void;1.234;03/04/2027 10:00\n9;;payout;5;\n",
                windows);

        assertThat(read(file, format))
                .extracting(Reports.Line::kind, Reports.Line::charge, Reports.Line::amount, Reports.Line::at)
                .containsExactly(tuple(
                        Reports.Kind.REFUND, "7", Money.of(123_400, "EGP"), Instant.parse("2027-04-03T10:00:00Z")));
    }

    @Test
    void readsEverySheetOfAWorkbookWithItsNumbers() throws IOException {
        assertThat(read(workbook(192_036_465L), StatementFormat.PLAIN)).isEqualTo(CLEAN);
    }

    @Test
    void refusesAnIdThatAWorkbookCannotHold() throws IOException {
        Path file = workbook(1_920_364_651_234_567_000L);

        assertThatThrownBy(() -> read(file, StatementFormat.PLAIN))
                .hasMessageContaining("row 3 of sheet Charges")
                .hasMessageContaining("was rounded");
    }

    @Test
    void refusesAWorkbookThatIsCutShort() throws IOException {
        Path file = Files.write(folder.resolve("cut.xlsx"), Arrays.copyOf(Files.readAllBytes(workbook(1)), 500));

        assertThatThrownBy(() -> read(file, StatementFormat.PLAIN))
                .hasMessageContaining("is not readable as CSV or XLSX");
    }

    private Path workbook(long id) throws IOException {
        Path file = folder.resolve("s.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook book = new Workbook(out, "Test", "1.0")) {
            book.newWorksheet("Cover").value(0, 0, "Statement");
            Worksheet charges = sheet(book, "Charges", "charge", 1250.5);
            charges.value(2, 0, id);
            charges.value(2, 5, 31.299999999999997);
            sheet(book, "Refunds", "refund", -2000).value(2, 0, "pi_7");
        }
        return file;
    }

    private static Worksheet sheet(Workbook book, String name, String type, double amount) {
        Worksheet sheet = book.newWorksheet(name);
        List<String> headers = List.of(HEADER.strip().split(","));
        headers.forEach(header -> sheet.value(1, headers.indexOf(header), header));
        sheet.value(2, 1, type);
        sheet.value(2, 2, amount);
        sheet.value(2, 3, "EGP");
        sheet.value(2, 4, LocalDateTime.ofInstant(AT, CAIRO));
        return sheet;
    }

    private List<Reports.Line> read(String text) throws IOException {
        return read(Files.writeString(folder.resolve("s.csv"), text), StatementFormat.PLAIN);
    }

    private static List<Reports.Line> read(Path file, StatementFormat format) {
        List<Reports.Line> lines = new ArrayList<>();
        new StatementFile(file, List.of(format), CAIRO).read(lines::add);
        return lines;
    }
}
