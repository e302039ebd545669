package dev.wasl.server.statement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.payouts.BankCredit;
import dev.wasl.core.reconciliation.Statement;
import dev.wasl.server.rig.Rig;
import dev.wasl.spi.Money;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gateways' and banks' own files are read with no configuration. */
class ExportsTest {
    static final String STRIPE_BALANCE =
            "id,Type,Source,Amount,Fee,Net,Currency,Created (UTC),Customer Facing Amount,Customer Facing Currency,Transfer\n";
    static final String STRIPE_PAYMENTS =
            "id,Created date (UTC),Amount,Amount Refunded,Currency,Converted Amount,Converted Currency,Fee,Taxes On Fee,Status,PaymentIntent ID\n";
    static final String FAWRY =
            "Settlement report\n\n\n\n\n\nSETTLEMENTNO,SETTLEMENT_DATE,TRXDATE,ORDER_REF_NUMBER,ORDER_AMOUNT,REFUND_AMOUNT,MERCHANT_COMMISSION,NETAMOUNT,NETAMOUNT_REFUND\n";

    @TempDir
    Path folder;

    private final List<String> lines = new ArrayList<>();

    @Test
    void stripesBalanceHistoryMixesChargesFeesAndPayouts() throws IOException {
        Statement.Summary summary = read("stripe", STRIPE_BALANCE + """
                txn_1,payment,py_1,534.80,37.88,496.92,thb,2027-01-15 23:30,15.00,usd,po_1
                txn_2,payment_refund,py_1,-100.00,-2.00,-98.00,thb,2027-01-16 10:00,-100.00,thb,
                txn_3,refund_failure,py_1,100.00,0.00,100.00,thb,2027-01-16 11:00,,,
                txn_4,adjustment,ch_2,-50.00,500.00,-550.00,thb,2027-01-16 12:00,,,
                txn_5,adjustment,ch_2,50.00,0.00,50.00,thb,2027-01-16 13:00,,,
                txn_6,stripe_fee,,-0.03,0.00,-0.03,thb,2027-01-16 14:00,,,
                txn_7,payout,po_1,-496.92,0.00,-496.92,thb,2027-01-16 15:00,,,po_1
                txn_8,payout_failure,po_1,496.92,0.00,496.92,thb,2027-01-16 16:00,,,
                """);

        assertThat(lines)
                .containsExactly(
                        "CHARGE py_1 15.00 USD fee 37.88 THB as 534.80 THB in po_1 2027-01-15T23:30:00Z",
                        "REFUND py_1 100.00 THB 2027-01-16T10:00:00Z",
                        "FEE_REFUND txn_2 2.00 THB 2027-01-16T10:00:00Z",
                        "CHARGEBACK ch_2 50.00 THB fee 500.00 THB 2027-01-16T12:00:00Z",
                        "FEE txn_6 0.03 THB fee 0.00 THB 2027-01-16T14:00:00Z",
                        "PAYOUT po_1 496.92 THB fee 0.00 THB in po_1 2027-01-16T15:00:00Z",
                        "PAYOUT_FAILURE po_1 496.92 THB fee 0.00 THB 2027-01-16T16:00:00Z");
        assertThat(summary)
                .isEqualTo(new Statement.Summary(
                        Statement.Coverage.MOVEMENTS, ZoneOffset.UTC, "Stripe balance history", 2));
    }

    @Test
    void aFeeOnARowThatUndoesARefundOrAChargebackIsTheAccounts() throws IOException {
        read("stripe", STRIPE_BALANCE + """
                txn_1,adjustment,ch_1,50.00,-15.00,65.00,usd,2027-01-16 11:00,,,
                txn_2,refund_failure,py_1,100.00,2.00,98.00,usd,2027-01-16 11:00,,,
                txn_3,payment_failure_refund,py_2,-100.00,-0.80,-99.20,usd,2027-01-16 11:00,,,
                """);
        List<String> ofTheHistory = List.copyOf(lines);
        lines.clear();
        read("stripe", """
                balance_transaction_id,created_utc,currency,gross,fee,net,reporting_category,source_id
                txn_1,2027-01-16 11:00:00,usd,50.00,-15.00,65.00,dispute_reversal,dp_1
                txn_2,2027-01-16 11:00:00,usd,100.00,2.00,98.00,refund_failure,pyr_1
                txn_3,2027-01-16 11:00:00,usd,-100.00,-0.80,-99.20,charge_failure,py_2
                """);

        assertThat(lines)
                .isEqualTo(ofTheHistory)
                .containsExactly(
                        "FEE_REFUND txn_1 15.00 USD 2027-01-16T11:00:00Z", "FEE txn_2 2.00 USD 2027-01-16T11:00:00Z");
    }

    @Test
    void stripesPaymentsHaveRefundsAsAColumnAndFeesInTheSettlementCurrency() throws IOException {
        Statement.Summary summary = read("stripe", STRIPE_PAYMENTS + """
                ch_1,2027-01-15 11:30:00,15.00,5.00,usd,534.80,thb,35.40,2.48,Paid,pi_1
                ch_2,2027-01-15 11:31:00,9.00,0.00,thb,9.00,thb,1.00,,Paid,
                ,2027-01-15 11:32:00,9.00,,thb,,,,,requires_payment_method,pi_3
                """);

        assertThat(lines)
                .containsExactly(
                        "CHARGE pi_1 15.00 USD fee 35.40 THB tax 2.48 THB as 534.80 THB 2027-01-15T11:30:00Z",
                        "REFUND pi_1 5.00 USD 2027-01-15T11:30:00Z",
                        "CHARGE ch_2 9.00 THB fee 1.00 THB 2027-01-15T11:31:00Z");
        assertThat(List.of(summary.coverage(), summary.skipped()))
                .containsExactly(Statement.Coverage.CHARGES_WITH_TOTALS, 1L);
    }

    @Test
    void aPayoutInStripesItemizedReportIsTheSumOfAllItsRows() throws IOException {
        read("stripe", """
                automatic_payout_id,automatic_payout_effective_at_utc,balance_transaction_id,created_utc,currency,gross,fee,net,reporting_category,source_id
                po_1,2027-01-18 00:00:00,txn_1,2027-01-15 11:30:00,usd,100.00,3.20,96.80,charge,ch_1
                po_1,2027-01-18 00:00:00,txn_2,2027-01-15 12:30:00,usd,10.00,0.00,10.00,dispute_reversal,dp_1
                po_1,2027-01-18 00:00:00,txn_3,2027-01-15 13:30:00,usd,-0.80,0.00,-0.80,fee,
                """);

        assertThat(lines).hasSize(3).endsWith("PAYOUT po_1 106.00 USD 2027-01-18T00:00:00Z");
    }

    @Test
    void fawrysSettlementHasSalesAndRefundsAsColumns() throws IOException {
        Statement.Summary summary = read("fawry", FAWRY + """
                77,05-01-2027,03-01-2027 14:00:00,901,"1,500.00",0,30.00,"1,470.00",0
                77,05-01-2027,03-01-2027 15:00:00,800,0,200.00,0,0,-200.00
                ,,,,"1,500.00",200.00,30.00,"1,470.00",-200.00
                """);

        assertThat(lines)
                .containsExactly(
                        "CHARGE 901 1500.00 EGP fee 30.00 EGP in 77 2027-01-03T12:00:00Z",
                        "REFUND 800 200.00 EGP fee 0.00 EGP in 77 2027-01-03T13:00:00Z",
                        "PAYOUT 77 1270.00 EGP 2027-01-05T10:00:00Z");
        assertThat(summary.coverage()).isEqualTo(Statement.Coverage.SETTLEMENTS);
    }

    @Test
    void oneDateThatCanBeReadOnlyOneWaySettlesTheOthers() throws IOException {
        read("paymob", Books.HEADER + "1,charge,5,EGP,03/01/2027\n2,charge,5,EGP,13/01/2027\n");

        assertThat(lines.get(0)).endsWith("2027-01-03T10:00:00Z");
    }

    @Test
    void aSpreadsheetsDateWithoutATimeIsItsNoonAsAWrittenOneIs() throws IOException {
        read("paymob", Books.HEADER + "1,charge,5,EGP,46390\n");

        assertThat(lines.get(0)).endsWith("2027-01-03T10:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Account 1001\nDate,Description,Debit,Credit,Balance\nOpening balance,,,,10\n15/01/2027,Total Energies,20.00,,\n16/01/2027,Summit po_1,,\"1,250.50\",\nTotal,,20.00,1250.50,\n",
                "Value Date;Narrative;Amount;Currency\nOpening balance;;900;EGP\n2027-01-15;Rent;-20,00;EGP\n2027-01-16;Summit po_1;1.250,50;EGP\n",
                "Date,Details,Amount,Dr/Cr\n2027-01-15,Rent,20.00,DR\n2027-01-16,Summit po_1,1250.50,CR\n",
                "Date,Details,Amount\n2027-01-15,Rent,20.00 DR\n2027-01-16,Summit po_1,1250.50 CR\n",
                "التاريخ,البيان,مدين,دائن\n2027-01-15,إيجار,20,0.00\n2027-01-16,Summit po_1,0.00,١٢٥٠٫٥٠\n"
            })
    void aBanksStatementGivesOnlyWhatCameIn(String text) throws IOException {
        assertThat(new BankFile(Files.writeString(folder.resolve("b.csv"), text), BankFile.USUAL, Books.CAIRO)
                        .credits(Optional.of(Currency.getInstance("EGP"))))
                .containsExactly(new BankCredit(LocalDate.of(2027, 1, 16), Money.of(125_050, "EGP"), "Summit po_1"));
    }

    @Test
    void aBanksDescriptionIsOneLineOfWholeCharacters() throws IOException {
        String start = "x".repeat(499);
        Path file = Files.writeString(
                folder.resolve("b.csv"),
                "Date,Details,Amount\n2027-01-16,\"Summit\0\5\npo_1\",1\n2027-01-16," + start + "😀,1\n");

        assertThat(new BankFile(file, BankFile.USUAL, Books.CAIRO).credits(Optional.of(Currency.getInstance("EGP"))))
                .extracting(BankCredit::description)
                .containsExactly("Summit po_1", start + " …");
    }

    private Statement.Summary read(String provider, String text) throws IOException {
        List<StatementFormat> formats = Stream.concat(
                        Stream.of(StatementFormat.PLAIN),
                        Rig.providers().stream()
                                .filter(each -> each.id().equals(provider))
                                .flatMap(each -> each.statements().stream())
                                .flatMap(statements -> statements.layouts().stream())
                                .map(StatementFormat.PLAIN::applyTo))
                .toList();
        return new StatementFile(Files.writeString(folder.resolve("s.csv"), text), formats, Books.CAIRO)
                .read(line -> lines.add(line.kind() + " " + line.charge() + " " + line.amount()
                        + part("fee", line.fee()) + part("tax", line.tax()) + part("as", line.settled())
                        + part("in", line.payout()) + " " + line.at()));
    }

    private static String part(String name, Object value) {
        return value == null ? "" : " " + name + " " + value;
    }
}
