package dev.wasl.paymob;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class PaymobSimulator implements Simulator<PaymobSettings> {
    @Override
    public Map<String, Object> settings(String seed) {
        return Json.object(
                "region",
                "egypt",
                "secret_key",
                "egy_sk_test_" + Signature.digestOf("SHA-256", "secret" + seed),
                "public_key",
                "egy_pk_test_" + Signature.digestOf("SHA-256", "public" + seed),
                "api_key",
                Signature.digestOf("SHA-256", "api" + seed),
                "hmac_secret",
                Signature.digestOf("SHA-256", "hmac" + seed),
                "integrations",
                Json.object("card", 4100011, "mobile_wallet", 4100022),
                "auth_integration",
                4100033,
                "moto_integration",
                4100044,
                "owner",
                700300);
    }

    @Override
    public Http.Response answer(PaymobSettings settings, Till till, Http.Request request) {
        return new SimulatedApi(settings, till, request).answer();
    }

    /** A refund is announced by its parent. Nothing announces an expiry or a dispute. */
    @Override
    public List<Notice> notices(PaymobSettings settings, Sale sale, @Nullable Transaction cause, Instant now) {
        if (cause == null || cause.kind() == Transaction.Kind.DISPUTE) {
            return List.of();
        }
        Transaction subject =
                cause.kind() == Transaction.Kind.REFUND ? sale.charge().orElseThrow() : cause;
        return List.of(new SimulatedTransactions(settings).callback(sale, subject, now));
    }

    @Override
    public Set<Feature> features() {
        return Set.of(Feature.PENDING_REFUNDS, Feature.FAILED_REFUNDS);
    }

    @Override
    public String chargeId(Sale sale) {
        return Long.toString(sale.charge().orElseThrow().number());
    }
}
