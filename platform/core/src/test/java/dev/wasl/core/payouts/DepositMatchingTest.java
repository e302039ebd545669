package dev.wasl.core.payouts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Payout;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A payout is {@code reference:amount@day sent}, with {@code >day} if it was ticked off; a credit is {@code words:amount@day}. */
class DepositMatchingTest {
    private static final LocalDate START = LocalDate.of(2027, 1, 1);

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            # what happened                  | payouts               | credits             | payout of each credit
            it arrives two days later        | po_a:5@0              | x:5@2               | po_a
            another amount                   | po_a:5@0              | x:6@2               | -
            weeks later                      | po_a:5@0              | x:5@15              | -
            weeks later, by name             | po_a:5@0              | ref/PO_A:5@15       | po_a
            part of a longer reference       | po_a:5@0              | po_ab:5@15          | -
            before it was sent               | po_a:5@4              | x:5@0               | -
            a value date just before         | po_a:5@3              | x:5@2               | po_a
            but a later credit fits better   | po_a:5@3              | x:5@2 x:5@4         | - po_a
            equal amounts, oldest first      | po_a:5@0 po_b:5@1     | x:5@2 x:5@3         | po_a po_b
            a name beats age                 | po_a:5@0 po_b:5@1     | x:5@2 po_a:5@3      | po_b po_a
            an overlap ticks off no second   | po_a:5@0>2 po_b:5@1   | x:5@2               | po_a
            two equal credits on one day     | po_a:5@0>2 po_b:5@1   | x:5@2 x:5@2         | po_a po_b
            """)
    void creditsFindTheirPayouts(String what, String payouts, String credits, String expected) {
        List<BankCredit> listed = parts(credits)
                .map(part -> new BankCredit(START.plusDays(Long.parseLong(part[2])), money(part), part[0]))
                .toList();
        Map<Integer, Payout> matches = DepositMatching.match(
                "main",
                listed,
                parts(payouts)
                        .map(part -> new Payout(
                                part[0],
                                1,
                                part[0],
                                money(part),
                                0,
                                0,
                                time(part[2]),
                                part.length > 3 ? new Payout.Deposit("main", time(part[3])) : null,
                                null))
                        .toList(),
                ZoneOffset.UTC);

        assertThat(IntStream.range(0, listed.size())
                        .mapToObj(place ->
                                matches.containsKey(place) ? matches.get(place).id() : "-"))
                .as(what)
                .containsExactly(expected.split(" "));
    }

    private static Stream<String[]> parts(String items) {
        return Stream.of(items.split(" ")).map(item -> item.split("[:@>]"));
    }

    private static Money money(String[] parts) {
        return Money.of(Long.parseLong(parts[1]), "EGP");
    }

    private static Instant time(String day) {
        return START.plusDays(Long.parseLong(day)).atTime(12, 0).toInstant(ZoneOffset.UTC);
    }
}
