package dev.wasl.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.rig.Rig;
import dev.wasl.server.statement.BankFile;
import dev.wasl.server.statement.Preview;
import dev.wasl.server.statement.StatementFile;
import dev.wasl.server.statement.StatementFormat;
import dev.wasl.spi.InvalidField;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The readers of uploaded files. A workbook's input is its parts, since no mutation survives a zip's checksums. */
public final class StatementTarget implements Target {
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

    private static final List<String> PAYOUTS = List.of("""
            transaction_id,type,amount,currency,date,fee,tax,payout_id,payout_date
            1001,charge,150.00,EGP,2027-01-31,7,1,P1,2027-02-02
            1002,fee,5,EGP,2027-01-31,,,P1,2027-02-02
            P2,payout,900,EGP,2027-02-01,,,,
            """, """
            SETTLEMENTNO,SETTLEMENT_DATE,ORDER_REF_NUMBER,TRXDATE,ORDER_AMOUNT,REFUND_AMOUNT,MERCHANT_COMMISSION,NETAMOUNT,NETAMOUNT_REFUND
            77,02/02/2027,9001,31/01/2027 14:30,150.00,0,3.50,146.50,0
            77,02/02/2027,9002,31/01/2027 15:30,100.00,20,2.50,97.50,20
            """, """
            balance_transaction_id,created_utc,reporting_category,gross,fee,net,currency,payment_intent_id,automatic_payout_id,automatic_payout_effective_at_utc
            txn_1,2027-01-31 14:30:00,charge,150.00,4.65,145.35,usd,pi_1,po_1,2027-02-02 00:00:00
            txn_2,2027-01-31 15:30:00,refund,-10.00,0,-10.00,usd,pi_1,po_1,2027-02-02 00:00:00
            """, """
            id,Amount,Amount Refunded,Currency,Status,Converted Amount,Converted Currency,Fee,Taxes On Fee,Created date (UTC),Transfer
            ch_1,150.00,10.00,eur,Paid,160.00,usd,4.65,0.20,2027-01-31 14:30:00,po_1
            """);
    private static final List<String> BANK = List.of("""
            Statement of account 1234
            Value date,Description,Debit,Credit,Currency
            31/01/2027,PAYMOB 77,,"1,150.00",EGP
            30/01/2027,Rent,900,,EGP
            """, """
            التاريخ;البيان;المبلغ;النوع
            2027-01-31;فوري;١٥٠٫٥ CR;دائن
            2027-01-31;إيجار;900.00;مدين
            """);

    private final Path file;
    private final List<String> seeds;
    private final boolean workbook;
    private final Runnable reader;

    private StatementTarget(Path file, List<String> seeds, boolean workbook, Runnable reader) {
        this.file = file;
        this.seeds = seeds;
        this.workbook = workbook;
        this.reader = reader;
    }

    static Target csv(Path file) {
        return new StatementTarget(file, List.of(CSV), false, statement(file, List.of(StatementFormat.PLAIN)));
    }

    static Target xlsx(Path file) {
        return new StatementTarget(file, List.of(WORKBOOK), true, statement(file, List.of(StatementFormat.PLAIN)));
    }

    /** Settlement files, in every layout that a plugin describes. */
    static Target payouts(Path file) {
        Stream<StatementFormat> described = Rig.providers().stream()
                .flatMap(provider -> provider.statements().stream())
                .flatMap(statements -> statements.layouts().stream())
                .map(StatementFormat.PLAIN::applyTo);
        return new StatementTarget(
                file,
                PAYOUTS,
                false,
                statement(
                        file,
                        Stream.concat(Stream.of(StatementFormat.PLAIN), described)
                                .toList()));
    }

    static Target bank(Path file) {
        return new StatementTarget(
                file,
                BANK,
                false,
                () -> assertThat(new BankFile(file, BankFile.USUAL, ZoneOffset.UTC)
                                .credits(Optional.of(Currency.getInstance("EGP"))))
                        .allMatch(credit -> isStorable(credit.toString())));
    }

    static Target preview(Path file) {
        return new StatementTarget(
                file, List.of(CSV, BANK.get(0)), false, () -> Preview.of(file, StatementFormat.PLAIN, "type"));
    }

    private static Runnable statement(Path file, List<StatementFormat> formats) {
        return () -> new StatementFile(file, formats, ZoneOffset.UTC)
                .read(line -> assertThat(line.toString()).matches(StatementTarget::isStorable));
    }

    private static boolean isStorable(String text) {
        return !text.contains("\0") && UTF_8.newEncoder().canEncode(text);
    }

    @Override
    public List<byte[]> seeds() {
        return seeds.stream().map(seed -> seed.getBytes(UTF_8)).toList();
    }

    @Override
    public boolean take(byte[] input) throws IOException {
        Files.write(file, workbook ? zipped(input) : input);
        try {
            reader.run();
            return true;
        } catch (InvalidField refused) {

            return false;
        }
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
