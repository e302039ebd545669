package dev.wasl.core.reconciliation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.schema.tables.records.ChargesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.MatchedReturnsRecord;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.spi.call.Reports;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One charge's refunds or chargebacks on both sides. {@code 30@-1} is an amount of 30 on the day before the one compared. */
class ComparisonItemTest {
    private static final MerchantDay DAY = new MerchantDay(LocalDate.of(2027, 1, 10), ZoneId.of("Africa/Cairo"));

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        # what happened                       | booked      | listed      | matched before | ours/theirs
        both have it                          | 30@0        | 30@0        |       | 30/30
        only the gateway has it               |             | 30@0        |       | 0/30
        only Wasl has it                      | 30@0        |             |       | 30/0
        the gateway has more                  | 30@0        | 50@0        |       | 30/50
        Wasl has more                         | 50@0        | 30@0        |       | 50/30
        it belongs to other days              | 30@-1       | 30@-1 20@1  |       | none
        Wasl joined two                       | 50@0        | 30@0 20@0   |       | 50/50
        Wasl heard days later                 | 30@5        | 30@0        |       | 30/30
        Wasl booked it the day before         | 30@-1       | 30@0        |       | 30/30
        the gateway lists it the day after    | 30@0        | 30@1        |       | 30/30
        the gateway listed it the day before  | 30@0        | 30@-1       |       | 30/30
        an earlier run matched it             | 30@0        |             | 30@-5 | 30/30
        an old refund hides no new one        | 30@-5       | 30@0        |       | 0/30
        nor does one that was matched         | 30@-5       | 30@0        | 30@-5 | 0/30
        nor does yesterday's                  | 30@-1       | 30@-1 30@0  |       | 0/30
        a matched line hides no new entry     | 30@-5 30@0  |             | 30@-5 | 30/0
        nor does yesterday's line             | 30@-1 30@0  | 30@-1       |       | 30/0
        an old difference is not today's      | 30@-5 20@0  | 20@0        | 10@-5 | 20/20
        a day is not matched by its own rerun | 30@0        |             | 30@0  | 30/0
        new lines replace what was matched    | 20@-1 30@0  | 20@-1 30@0  | 40@-1 | 30/30
        it failed and was never listed        | 30@0 -30@2  |             |       | none
        it failed after it was listed         | 30@0 -30@2  | 30@0        |       | 30/30
        """)
    void refundsAreComparedByRunningSums(String what, String booked, String listed, String matched, String expected) {
        assertThat(compare(Reports.Kind.REFUND, booked(booked), listed, matched))
                .as(what)
                .isEqualTo(expected);
    }

    @Test
    void theGatewayMayListARefundThatIsStillInFlight() {
        EntriesRecord reserved = entry("sales", "refunds_in_flight", 30, -3);
        EntriesRecord released = entry("refunds_in_flight", "sales", 30, -2);

        assertThat(compare(Reports.Kind.REFUND, List.of(reserved), "30@0", null))
                .isEqualTo("30/30");
        assertThat(compare(Reports.Kind.REFUND, List.of(reserved), null, null)).isEqualTo("none");
        assertThat(compare(Reports.Kind.REFUND, List.of(reserved, released), "30@0", null))
                .isEqualTo("0/30");
    }

    @Test
    void aChargebackMayBeListedLongAfterItsDisputeBeganButOnlyOnce() {
        assertThat(compare(Reports.Kind.CHARGEBACK, booked("30@-40"), "30@0", null))
                .isEqualTo("30/30");
        assertThat(compare(Reports.Kind.CHARGEBACK, booked("30@-40"), "30@0", "30@-9"))
                .isEqualTo("0/30");
    }

    private static String compare(Reports.Kind type, List<EntriesRecord> entries, String listed, String matched) {
        List<ReconciliationLinesRecord> lines = parse(
                listed,
                (amount, day) -> new ReconciliationLinesRecord()
                        .setAmount(amount)
                        .setCurrency("EGP")
                        .setOccurredAt(DAY.plus(day).start()));
        List<MatchedReturnsRecord> before = parse(
                matched,
                (amount, day) -> new MatchedReturnsRecord()
                        .setAmount(amount)
                        .setDay(DAY.plus(day).date()));
        return new ComparisonItem(DAY, "c", type, lines, new ChargesRecord().setCurrency("EGP"), entries, before, false)
                .compare()
                .map(sides -> sides.ours() + "/" + sides.theirs())
                .orElse("none");
    }

    /** A negative amount is a reversal. */
    private static List<EntriesRecord> booked(String amounts) {
        return parse(
                amounts,
                (amount, day) -> amount > 0
                        ? entry("sales", "gateway:1", amount, day)
                        : entry("gateway:1", "sales", -amount, day));
    }

    private static EntriesRecord entry(String debit, String credit, long amount, int day) {
        return new EntriesRecord()
                .setAccountId(1)
                .setDebit(debit)
                .setCredit(credit)
                .setAmount(amount)
                .setOccurredAt(DAY.plus(day).start());
    }

    private static <T> List<T> parse(String amounts, BiFunction<Long, Integer, T> make) {
        return Stream.ofNullable(amounts)
                .flatMap(text -> Stream.of(text.split(" ")))
                .map(each -> each.split("@"))
                .map(parts -> make.apply(Long.valueOf(parts[0]), Integer.valueOf(parts[1])))
                .toList();
    }
}
