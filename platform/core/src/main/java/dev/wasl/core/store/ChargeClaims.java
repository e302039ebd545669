package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.CHARGES;

import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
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
    private final Map<List<Object>, PaymentId> payments = new HashMap<>();

    /** Each finding comes with any one of its references, which says whose account it is. */
    void read(Pipeline pipeline, List<Map.Entry<ReferenceKey, Finding>> findings) {
        Set<List<Object>> keys = new HashSet<>();
        for (Map.Entry<ReferenceKey, Finding> finding : findings) {
            for (Fact fact : finding.getValue().facts()) {
                if (fact instanceof Fact.Charged charged) {
                    keys.add(List.of(
                            finding.getKey().merchant(),
                            charged.id(),
                            finding.getKey().account()));
                }
            }
        }
        pipeline.read(
                KeyedQuery.find(CHARGES, List.of(CHARGES.MERCHANT, CHARGES.TRANSACTION_ID, CHARGES.ACCOUNT_ID), keys),
                row -> payments.put(
                        List.of(row.getMerchant(), row.getTransactionId(), row.getAccountId()),
                        new PaymentId(row.getPaymentId())));
    }

    /** The payment that has the charge, which is this one if it was free. */
    PaymentId claim(String merchant, PaymentSpec payment, String charge) {
        return payments.computeIfAbsent(List.of(merchant, charge, payment.account()), any -> payment.id());
    }
}
