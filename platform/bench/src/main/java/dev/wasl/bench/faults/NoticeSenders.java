package dev.wasl.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.bench.lab.Store;
import dev.wasl.core.support.Hashes;
import dev.wasl.spi.call.Http;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.exception.DataAccessException;

/** Carry each notice to the hosts until one takes it, and remember what was acknowledged. */
final class NoticeSenders implements Http {
    private static final Pattern STRIPE_SALE = Pattern.compile("\"(?:cs_test|pi)_(\\d+)\"");
    private static final int ONE_SILENT_SALE_IN = 20;

    /** The SHA-256 of each body. */
    final Set<String> acknowledged = ConcurrentHashMap.newKeySet();

    final AtomicInteger droppedOfStripe = new AtomicInteger();

    private final Crowd crowd;
    private final Balancer hosts;
    private final Store store;

    NoticeSenders(Crowd crowd, Balancer hosts, Store store) {
        this.crowd = crowd;
        this.hosts = hosts;
        this.store = store;
    }

    @Override
    public Response send(Request notice) {
        crowd.add(() -> {
            if (isDropped(notice)) {
                droppedOfStripe.incrementAndGet();
            } else {
                deliver(notice);
            }
        });
        return Response.json(200, Map.of());
    }

    int unfinished() {
        return crowd.unfinished();
    }

    private void deliver(Request notice) {
        int status = hosts.send(notice).status();
        if (status != 200) {
            throw new IllegalStateException("a genuine notice got " + status + " at " + notice);
        }
        acknowledged.add(Hashes.sha256(notice.body()));
    }

    /**
     * No inquiry can find a Stripe session whose id never reached Wasl, so only those that it knows lose their notices.
     * They lose them all, since a payment is announced twice.
     */
    private boolean isDropped(Request notice) {
        Matcher sale = STRIPE_SALE.matcher(new String(notice.body(), UTF_8));
        if (!sale.find() || Long.parseLong(sale.group(1)) % ONE_SILENT_SALE_IN != 0) {
            return false;
        }
        try {
            return store.number(
                            "select count(payment_id) from payment_references where reference = ?",
                            "cs_test_" + sale.group(1))
                    > 0;
        } catch (DataAccessException | IllegalStateException databaseDown) {
            return false;
        }
    }
}
