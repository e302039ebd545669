package dev.wasl.server.console;

import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.store.UnreadableRecord;
import dev.wasl.spi.call.Checkouts;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The order, customer and provider that a row is about. An event of the order itself has no payment. */
public record Subject(
        String merchant,
        Order order,
        @Nullable PaymentId payment,
        @Nullable String customer) {
    static Subject of(StoredOrder stored, @Nullable PaymentId payment) {
        Checkouts.Customer customer = (payment == null ? PersonalDetails.NONE : stored.detailsOf(payment)).customer();
        return new Subject(
                stored.order().merchant(),
                stored.order(),
                payment,
                customer.name() == null ? customer.email() : customer.name());
    }

    /** Empty if the order cannot be read, since the list may be showing the case about that. */
    static Optional<Subject> find(Supplier<Optional<Subject>> read) {
        try {
            return read.get();
        } catch (UnreadableRecord e) {
            return Optional.empty();
        }
    }

    public @Nullable String provider() {
        return payment == null ? null : order.payment(payment).spec().provider();
    }
}
