package dev.wasl.core.domain;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** An order's holds, and the captures and releases of them, oldest first. */
public record OrderHolds(List<Hold> all, List<HoldOperation> operations) {
    static final OrderHolds NONE = new OrderHolds(List.of(), List.of());

    public List<Hold> of(PaymentId payment) {
        return all.stream().filter(hold -> hold.payment().equals(payment)).toList();
    }

    public Optional<Hold> find(PaymentId payment, String id) {
        return of(payment).stream().filter(hold -> hold.id().equals(id)).findFirst();
    }

    public Hold of(HoldOperation operation) {
        return find(operation.payment(), operation.hold()).orElseThrow();
    }

    public List<HoldOperation> operationsOf(Hold hold) {
        return operations.stream()
                .filter(each ->
                        each.payment().equals(hold.payment()) && each.hold().equals(hold.id()))
                .toList();
    }

    public <T extends HoldOperation> Optional<T> latest(Class<T> kind, Hold hold) {
        return operationsOf(hold).stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .reduce((earlier, later) -> later);
    }

    public boolean hasWithheld(Class<? extends HoldOperation> kind, Hold hold) {
        return operationsOf(hold).stream()
                .anyMatch(each -> kind.isInstance(each) && each.state().withheld());
    }

    /** Whether a capture or release of it is queued or under way. */
    public boolean isBusy(Hold hold) {
        return operationsOf(hold).stream().anyMatch(HoldOperation::unsettled);
    }

    Optional<HoldOperation> operation(OperationId id) {
        return operations.stream().filter(each -> each.id().equals(id)).findFirst();
    }

    OrderHolds with(Hold hold) {
        return new OrderHolds(put(all, hold, each -> List.of(each.payment(), each.id())), operations);
    }

    OrderHolds with(HoldOperation operation) {
        return new OrderHolds(all, put(operations, operation, HoldOperation::id));
    }

    private static <T> List<T> put(List<T> values, T value, Function<T, Object> key) {
        Map<Object, T> byKey = new LinkedHashMap<>();
        Stream.concat(values.stream(), Stream.of(value)).forEach(each -> byKey.put(key.apply(each), each));
        return List.copyOf(byKey.values());
    }
}
