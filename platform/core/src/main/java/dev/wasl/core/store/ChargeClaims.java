package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.CHARGES;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.schema.tables.records.ChargesRecord;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which payment each charge belongs to. A charge counts for the first that it is seen with, and for no other. Claims
 * are read without a lock: if another host makes one meanwhile, the primary key fails this batch, and its retry sees it.
 */
final class ChargeClaims {
    private record Key(String merchant, String charge, int account) {}

    private static final KeyedQuery<Key, ChargesRecord> FIND = KeyedQuery.find(
            CHARGES,
            Columns.of(CHARGES.MERCHANT, Key::merchant)
                    .and(CHARGES.TRANSACTION_ID, Key::charge)
                    .and(CHARGES.ACCOUNT_ID, Key::account));

    private final Map<Key, PaymentId> payments = new HashMap<>();

    /** Each finding comes with any one of its references, which says whose account it is. */
    void read(Pipeline pipeline, List<Map.Entry<ReferenceKey, Finding>> findings) {
        Set<Key> keys = new HashSet<>();
        for (Map.Entry<ReferenceKey, Finding> finding : findings) {
            for (Fact fact : finding.getValue().facts()) {
                if (fact instanceof Fact.Charged charged) {
                    keys.add(new Key(
                            finding.getKey().merchant(),
                            charged.id(),
                            finding.getKey().account()));
                }
            }
        }
        pipeline.read(
                FIND,
                keys,
                row -> payments.put(
                        new Key(row.getMerchant(), row.getTransactionId(), row.getAccountId()),
                        new PaymentId(row.getPaymentId())));
    }

    /** The payment that has the charge, which is this one if it was free. */
    PaymentId claim(String merchant, PaymentSpec payment, String charge) {
        return payments.computeIfAbsent(new Key(merchant, charge, payment.account()), any -> payment.id());
    }
}
