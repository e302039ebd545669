package dev.wasl.core.notices;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Message;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A run of bad signatures with no good one between them usually means that a secret was rotated at the gateway. */
final class BadSignatures {
    private static final int RUN = 10;

    private final Writer writer;
    private final Map<Integer, Long> runs = new ConcurrentHashMap<>();

    BadSignatures(Writer writer) {
        this.writer = writer;
    }

    void verified(GatewayAccount<?> account) {
        runs.remove(account.id());
    }

    /** It writes only as a run doubles, so that forgeries cannot load the database. */
    void failed(GatewayAccount<?> account) {
        long run = runs.merge(account.id(), 1L, Long::sum);
        if (run % RUN == 0 && Long.bitCount(run / RUN) == 1) {
            Message summary = Message.of(
                    "bad_signatures",
                    "{0} or more {1} notices in a row had a bad signature. If its secret was changed, update the configuration.",
                    RUN,
                    account.providerId());
            writer.openCase(
                    account.merchant(), new NewCase(Case.Kind.BAD_SIGNATURES, Integer.toString(account.id()), summary));
        }
    }
}
