package dev.wasl.core.store;

import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.support.Hashes;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What all copies of a notice have in common, whatever was done to the parts that are not signed.
 *
 * @param maxTransactions how many different transactions the copies may have Wasl ask about by id
 */
public record SignedText(String id, int maxTransactions) {
    /** Null if copies can cost nothing: each has the same bytes, so it is stored once, and none leads to an inquiry. */
    public static @Nullable SignedText of(
            GatewayAccount<?> account,
            boolean whollySigned,
            Supplier<List<String>> signedTexts,
            List<Finding> findings) {
        if (whollySigned && !mayInquire(findings)) {
            return null;
        }
        List<String> texts = signedTexts.get();
        return new SignedText(
                Hashes.fingerprint(account.id() + " " + Collections.min(texts)),
                whollySigned ? Integer.MAX_VALUE : texts.size() + 1);
    }

    static boolean mayInquire(List<Finding> findings) {
        for (Finding finding : findings) {
            if (finding.lead() != null || finding.facts().stream().anyMatch(Fact.Hint.class::isInstance)) {
                return true;
            }
        }
        return false;
    }
}
