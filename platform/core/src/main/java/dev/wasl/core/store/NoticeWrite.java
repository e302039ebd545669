package dev.wasl.core.store;

import dev.wasl.spi.notice.Finding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A verified notice or an inquiry's answer, with what the plugin found in it.
 *
 * @param signedText what its copies share, if they must be counted
 */
public record NoticeWrite(
        RawNotice rawNotice,
        List<Finding> findings,
        @Nullable SignedText signedText) implements Write<NoticeWrite.Result> {
    public enum Result {
        APPLIED,
        REPEAT,
        PARKED,
        IGNORED,
        UNREADABLE
    }

    @Override
    public String merchant() {
        return rawNotice.row().getMerchant();
    }

    /** Which orders it needs is known only once its references have been read. */
    @Override
    public void declare(Locks locks) {
        locks.notices.add(this);
    }

    @Override
    public Result apply(WriteTransaction transaction) {
        return transaction.matcher().apply(this);
    }
}
