package dev.wasl.core.domain;

import dev.wasl.core.support.TypedText;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Checkouts;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Compares the customers of two requests. Gateways need different details, so either may leave some out. */
final class Customers {
    private Customers() {}

    /** Whether a detail that both give differs, or both give details and none in common. */
    static boolean areDifferentPeople(Checkouts.Customer one, Checkouts.Customer other) {
        Map<String, String> first = detailsOf(one);
        Map<String, String> second = detailsOf(other);
        List<String> shared =
                first.keySet().stream().filter(second::containsKey).toList();
        return shared.isEmpty()
                ? !first.isEmpty() && !second.isEmpty()
                : shared.stream().anyMatch(key -> !Objects.equals(first.get(key), second.get(key)));
    }

    static boolean includes(Checkouts.Customer whole, Checkouts.Customer part) {
        return detailsOf(whole).entrySet().containsAll(detailsOf(part).entrySet());
    }

    private static Map<String, String> detailsOf(Checkouts.Customer customer) {
        Map<String, String> details = new HashMap<>();
        Json.object("name", customer.name(), "email", customer.email(), "phone", customer.phone())
                .forEach((key, value) ->
                        details.put(key, TypedText.compact(value.toString()).toLowerCase(Locale.ROOT)));
        if (customer.id() != null) {
            details.put("id", customer.id());
        }
        return details;
    }
}
