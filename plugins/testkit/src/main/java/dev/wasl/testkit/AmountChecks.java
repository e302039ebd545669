package dev.wasl.testkit;

import static dev.wasl.testkit.Checks.check;
import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Pays and refunds in every currency that the plugin offers. A simulator can undo its plugin's mistake, so the till is
 * no proof: each number on the wire that has an amount's digits must be that amount, in major or in minor units.
 */
record AmountChecks<S>(Provider<S> provider, Checkouts.Purchase purchase, Map<String, Integer> exponents) {
    // Digits that nothing else on the wire is likely to have.
    private static final long PRICE = 73_519;
    private static final long REFUND = 21_347;
    private static final List<Long> SCALES = List.of(1L, 10L, 100L, 1_000L, 10_000L);
    private static final Pattern NUMBER = Pattern.compile("(?<![\\w.])\\d+(\\.\\d+)?(?![\\w.])");

    Stream<DynamicTest> all() {
        return Stream.of(check("amounts are sent and read with their currency's decimals", () -> {
            for (Map<String, String> choice : choices()) {
                currencies().forEach(currency -> trade(choice, currency));
            }
        }));
    }

    /** A choice such as a region may decide the currency, so each value is tried. */
    private List<Map<String, String>> choices() {
        return Stream.concat(
                        Stream.of(Map.<String, String>of()),
                        provider.describeSettings().stream()
                                .flatMap(setting ->
                                        setting.choices().stream().map(value -> Map.of(setting.name(), value))))
                .toList();
    }

    /** Every currency that has other than two decimals, and the purchase's. Only an offer says which are taken. */
    private Stream<Currency> currencies() {
        Stream<Currency> unusual = Currency.getAvailableCurrencies().stream()
                .filter(currency -> provider.checkouts().isPresent()
                        && Set.of(0, 3, 4).contains(currency.getDefaultFractionDigits()))
                .sorted(Comparator.comparing(Currency::getCurrencyCode));
        return Stream.concat(Stream.of(purchase.amount().currency()), unusual).distinct();
    }

    private void trade(Map<String, String> choice, Currency currency) {
        for (long scale : SCALES) {
            Money price = new Money(PRICE * scale, currency);
            Checkouts.Purchase priced = new Checkouts.Purchase(
                    purchase.order(),
                    price,
                    purchase.customer(),
                    purchase.description(),
                    purchase.method(),
                    purchase.language());
            if (isAccepted(choice, priced)) {
                trade(
                        new SimulatedOrder<>(new SimulatedGateway<>(provider, choice), priced),
                        price,
                        price.withMinor(REFUND * scale));
                return;
            }
        }
    }

    /** An account may lack a currency that its gateway has, so a refused checkout is no fault. */
    private boolean isAccepted(Map<String, String> choice, Checkouts.Purchase priced) {
        try {
            SimulatedGateway<S> gateway = new SimulatedGateway<>(provider, choice);
            return provider.checkouts().stream()
                    .noneMatch(checkouts ->
                            checkouts.open(gateway.account(), gateway.request(priced)) instanceof Outcome.Refused);
        } catch (InvalidField notOffered) {
            return false;
        }
    }

    private void trade(SimulatedOrder<S> order, Money price, Money refund) {
        assertThat(order.sale().amount()).as("what the gateway was asked for").isEqualTo(price);
        order.pay().assertCharged();
        if (provider.refunds().isPresent()) {
            done(order.refund("ref_1", refund.minor()));
            order.assertRefunded(refund.minor());
        }
        provider.reports()
                .ifPresent(reports -> assertThat(order.reported(reports))
                        .as("the report")
                        .map(Reports.Line::amount)
                        .isSubsetOf(price, refund));
        for (String message : order.gateway().traffic().messages()) {
            NUMBER.matcher(message.replaceAll("%\\p{XDigit}{2}", " "))
                    .results()
                    .map(match -> new BigDecimal(match.group()))
                    .forEach(number -> {
                        assertWritten(price, number);
                        assertWritten(refund, number);
                    });
        }
    }

    private void assertWritten(Money amount, BigDecimal number) {
        if (number.stripTrailingZeros()
                .unscaledValue()
                .equals(amount.major().stripTrailingZeros().unscaledValue())) {
            Currency currency = amount.currency();
            BigDecimal units = amount.major()
                    .movePointRight(
                            exponents.getOrDefault(currency.getCurrencyCode(), currency.getDefaultFractionDigits()));
            assertThat(number.compareTo(amount.major()) == 0 || number.compareTo(units) == 0)
                    .withFailMessage(
                            "%s is %s on the wire, and not %s or %s; if the gateway documents that, see currencyExponents()",
                            amount, number, amount.major(), units)
                    .isTrue();
        }
    }
}
