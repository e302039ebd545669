package dev.wasl.core.payments;

import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Checkouts;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A detail of the customer, which a payer can be asked for. */
public enum Detail {
    NAME("Sample Payer"),
    EMAIL("payer@example.com"),
    PHONE("+201001234567");

    private final String sample;

    Detail(String sample) {
        this.sample = sample;
    }

    /** The one that a plugin's refusal is about, if any. */
    public static Optional<Detail> refusedBy(InvalidField refusal) {
        return Stream.of(values())
                .filter(detail -> refusal.field().equals(detail.field()))
                .findFirst();
    }

    public static Checkouts.Customer customer(Function<Detail, @Nullable String> values) {
        return new Checkouts.Customer(values.apply(NAME), values.apply(EMAIL), values.apply(PHONE));
    }

    /** Whether the text can be one at all. A gateway may be stricter. */
    public boolean accepts(String typed) {
        return switch (this) {
            case NAME -> typed.codePoints().anyMatch(Character::isLetter);
            case EMAIL -> Emails.isAddress(typed);
            case PHONE -> Phones.normalize(typed).replaceAll("\\P{Nd}", "").matches("\\p{Nd}{7,15}");
        };
    }

    @Nullable
    String of(Checkouts.Customer customer) {
        return switch (this) {
            case NAME -> customer.name();
            case EMAIL -> customer.email();
            case PHONE -> customer.phone();
        };
    }

    /** Stands in for the payer's while a plugin is asked what else it needs. It is never stored or sent. */
    String sample() {
        return sample;
    }

    String field() {
        return "customer." + EnumNames.of(this);
    }
}
