package dev.wasl.core.notices;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.RawNotice;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.StreamedPage;
import java.util.EnumSet;
import java.util.Set;

/** Lists a payment's stored notices. */
public record PaymentNotices(Database database, OrderReader orders) {
    public StreamedPage<Notices.NoticeView> list(
            String merchant, PaymentId payment, RawNotice.Source source, Page.Request page) {
        orders.ofPayment(merchant, payment); // Refuses a payment that is not this merchant's.
        Notices notices = new Notices(database, merchant, payment.value(), Set.of(source));
        Page<StoredNotice> found = notices.page(page);
        return new StreamedPage<>(notices.views(found.data()), found.next());
    }

    /** From every source. It is empty for a payment that is not this merchant's. */
    public Notices all(String merchant, PaymentId payment) {
        return new Notices(database, merchant, payment.value(), EnumSet.allOf(RawNotice.Source.class));
    }
}
