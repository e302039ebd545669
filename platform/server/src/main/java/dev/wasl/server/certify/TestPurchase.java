package dev.wasl.server.certify;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.server.config.ConfigError;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the user asked to pay. Whatever is null is chosen among what the plugin offers. */
public record TestPurchase(
        @Nullable Currency currency,
        @Nullable BigDecimal amount,
        @Nullable String method) {
    static final Checkouts.Customer CUSTOMER =
            new Checkouts.Customer("Test Payer", "payer@example.com", "+201000000000");

    /** Those with the most decimals come first, since they show a wrong scale or a rounding. */
    private static final List<BigDecimal> AMOUNTS =
            Stream.of("150.255", "150.25", "150", "150000").map(BigDecimal::new).toList();

    <S> Checkouts.Purchase offeredBy(Checkouts<S> checkouts, S settings) {
        return acceptedBy(purchase -> checkouts.offer(settings, purchase));
    }

    /** @param check throws for a purchase that the plugin does not take */
    Checkouts.Purchase acceptedBy(Consumer<Checkouts.Purchase> check) {
        String refusal = null;
        for (Currency unit : currency == null ? currencies() : List.of(currency)) {
            for (BigDecimal major : amount == null ? AMOUNTS : List.of(amount)) {
                if (major.stripTrailingZeros().scale() <= unit.getDefaultFractionDigits()) {
                    try {
                        Money price = Money.ofMajor(major, unit.getCurrencyCode());
                        Checkouts.Purchase purchase =
                                new Checkouts.Purchase("certify", price, CUSTOMER, "Wasl test payment", method, "en");
                        check.accept(purchase);
                        return purchase;
                    } catch (InvalidField | Malformed e) {
                        boolean aboutCurrency = e instanceof InvalidField invalid
                                && invalid.field().equals("currency");
                        refusal = refusal != null && aboutCurrency ? refusal : e.getMessage();
                    }
                }
            }
        }
        throw new ConfigError(
                "the plugin takes no such payment: " + requireNonNullElse(refusal, "the amount has too many decimals")
                        + " (see --currency, --amount and --method)");
    }

    private static List<Currency> currencies() {
        return Stream.concat(
                        Stream.of(Currency.getInstance("USD")),
                        Currency.getAvailableCurrencies().stream()
                                .filter(each -> each.getDefaultFractionDigits() >= 0)
                                .sorted(Comparator.comparing(Currency::getCurrencyCode)))
                .toList();
    }

    /** About a third, with no finer a fraction than the whole has, since the plugin may take no finer one. */
    static Money partOf(Money whole) {
        BigDecimal major = whole.major().stripTrailingZeros();
        int scale =
                Math.min(whole.currency().getDefaultFractionDigits(), major.scale() + (major.precision() == 1 ? 1 : 0));
        return Money.ofMajor(
                major.divide(BigDecimal.valueOf(3), scale, RoundingMode.DOWN),
                whole.currency().getCurrencyCode());
    }
}
