package dev.wasl.server.onboarding;

import dev.wasl.core.support.Rejection;
import dev.wasl.spi.InvalidField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Edits one of a stored merchant's lists, such as its keys. */
record Items<T>(String noun, Function<T, String> idOf, int max) {
    T find(List<T> items, String id) {
        return items.stream()
                .filter(item -> idOf.apply(item).equals(id))
                .findFirst()
                .orElseThrow(() -> Rejection.notFound(noun));
    }

    List<T> without(List<T> items, String id) {
        T removed = find(items, id);
        return items.stream().filter(item -> !item.equals(removed)).toList();
    }

    /** In place of the item with the same id, or else at the end. */
    List<T> put(List<T> items, T item) {
        Map<String, T> byId = new LinkedHashMap<>();
        Stream.concat(items.stream(), Stream.of(item)).forEach(each -> byId.put(idOf.apply(each), each));
        if (byId.size() > max) {
            throw new InvalidField(noun + "s", "may be at most " + max + " for one merchant; remove one first");
        }
        return List.copyOf(byId.values());
    }
}
