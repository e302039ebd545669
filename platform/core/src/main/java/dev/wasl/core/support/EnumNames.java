package dev.wasl.core.support;

import dev.wasl.spi.InvalidField;
import java.util.List;
import java.util.Locale;

/** An enum constant is stored and shown as its name in lower case. */
public final class EnumNames {
    private EnumNames() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Reads a request's field. */
    public static <E extends Enum<E>> E parse(Class<E> type, String field, String name) {
        List<E> constants = List.of(type.getEnumConstants());
        return constants.stream()
                .filter(constant -> of(constant).equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidField(
                        field,
                        "must be one of "
                                + constants.stream().map(EnumNames::of).toList()));
    }
}
