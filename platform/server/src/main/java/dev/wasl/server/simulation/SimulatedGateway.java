package dev.wasl.server.simulation;

import dev.wasl.core.merchants.Dialer;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.core.support.Sleep;
import dev.wasl.spi.call.Channel;
import dev.wasl.spi.call.Connector;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.SimulatedChannel;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One account at a gateway that lives in memory. It answers calls as an {@link Http}, and posts its own notices. */
public final class SimulatedGateway implements Http, Dialer {
    /** For frames that are waiting out their latency. More of them queue. */
    private static final ThreadPoolExecutor FRAME_THREADS = new ThreadPoolExecutor(
            256, 256, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), DaemonThreads.named("wasl-simulated-channel"));

    static {
        FRAME_THREADS.allowCoreThreadTimeOut(true);
    }

    private record Wire<S>(Simulator<S> simulator, S settings) {
        Response answer(Till till, Request request) {
            return simulator.answer(settings, till, request);
        }

        List<Notice> notices(Sale sale, @Nullable Transaction cause, Instant now) {
            return simulator.notices(settings, sale, cause, now);
        }
    }

    private final Till till;
    private final NoticeSender noticeSender;
    private final Random random;
    private volatile @Nullable Wire<?> wire;
    private volatile Faults faults = Faults.NONE;

    /** The seed decides which calls and notices the faults strike, and where the till starts counting. */
    public <S> SimulatedGateway(
            Simulator<S> simulator, S settings, Clock clock, String pages, NoticeSender noticeSender, long seed) {
        this.wire = new Wire<>(simulator, settings);
        this.noticeSender = noticeSender;
        this.random = new Random(seed);
        // Ten digits, from a new place at each start: a charge id must not come back for another payment.
        this.till = new Till(clock, 1_000_000_000L + random.nextLong(8_000_000_000L), pages, this::announce);
    }

    /** Keeps the till across a reload of the plugin or its settings. */
    public <S> void rewire(Simulator<S> simulator, S settings) {
        wire = new Wire<>(simulator, settings);
    }

    /** Empty unless the merchant's account there has {@code simulate: true} just now. */
    public static Optional<SimulatedGateway> of(Merchants merchants, String merchant, String provider) {
        return merchants
                .merchant(merchant)
                .map(found -> found.accounts().get(provider))
                .map(account -> account.http() instanceof SimulatedGateway simulated ? simulated : null);
    }

    void unplug() {
        wire = null;
    }

    boolean isWired() {
        return wire != null;
    }

    private Wire<?> wire() {
        Wire<?> current = wire;
        if (current == null) {
            throw new NoAnswer("the simulator's plugin is gone", false);
        }
        return current;
    }

    public Till till() {
        return till;
    }

    public NoticeSender noticeSender() {
        return noticeSender;
    }

    public Faults faults() {
        return faults;
    }

    public void misbehave(Faults next) {
        faults = next;
    }

    public String chargeId(Sale sale) {
        return wire().simulator().chargeId(sale);
    }

    /** The genuine notices of a change, which are not posted. */
    public List<Notice> noticesOf(Sale sale, @Nullable Transaction cause) {
        return wire().notices(sale, cause, till.now());
    }

    /** Whether the gateway sends no notice of the sale's latest transaction. */
    public boolean isSilentAbout(Sale sale) {
        List<Transaction> history = sale.transactions();
        return !history.isEmpty()
                && noticesOf(sale, history.get(history.size() - 1)).isEmpty();
    }

    /** A payer's browser meets no fault, since a request thread must not hang. */
    Response visit(URI url) {
        return wire().answer(till, Request.of("GET", url.toString()));
    }

    @Override
    public Response send(Request request) {
        Faults now = faults;
        pause(now.latency());
        if (strikes(now.hang())) {
            pause(Faults.HANG);
            throw new NoAnswer("the simulated gateway hung", true);
        }
        if (strikes(now.fail())) {
            return Response.json(500, Map.of("message", "simulated failure"));
        }
        Response response = wire().answer(till, request);
        if (strikes(now.loseReply())) {
            throw new NoAnswer("the simulated gateway's answer was lost", true);
        }
        return response;
    }

    @Override
    public <S> Channel dial(Connector<S> connector, S settings, Channel.Listener listener) {
        return new SimulatedChannel(this, FRAME_THREADS, listener);
    }

    private void announce(Sale sale, @Nullable Transaction cause) {
        Faults now = faults;
        for (Notice notice : noticesOf(sale, cause)) {
            int copies = strikes(now.drop()) ? 0 : strikes(now.repeat()) ? 2 : 1;
            for (int i = 0; i < copies; i++) {
                noticeSender.post(notice, now.noticeDelay().plusSeconds(strikes(now.reorder()) ? 1 : 0));
            }
        }
    }

    private boolean strikes(int percent) {
        return percent > 0 && random.nextInt(100) < percent;
    }

    private static void pause(Duration time) {
        if (!Sleep.of(time)) {
            throw new NoAnswer("the host is stopping", true);
        }
    }
}
