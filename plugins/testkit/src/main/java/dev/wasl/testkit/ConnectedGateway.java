package dev.wasl.testkit;

import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Channel;
import dev.wasl.spi.call.Connection;
import dev.wasl.spi.call.Connector;
import dev.wasl.spi.call.Dispatch;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.SimulatedChannel;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import java.time.Clock;
import java.time.Duration;
import java.time.YearMonth;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One account of a plugin that has a {@link Connector} and {@link Reversals}, connected to its simulator as a host would
 * connect it. Each frame is answered on the sender's thread.
 */
public final class ConnectedGateway<S> implements Connector.Services {
    private final Provider<S> provider;
    private final Simulator<S> simulator;
    private final S settings;
    private final Connection connection;
    private final Till till = new Till(SimulatedGateway.CLOCK, 5000, TestAccount.BASE_URL, (sale, cause) -> {});
    private final AtomicLong counter = new AtomicLong();
    private final List<Channel.Listener> listeners = new CopyOnWriteArrayList<>();
    private final List<byte[]> sent = new CopyOnWriteArrayList<>();
    private final List<byte[]> lateApprovals = new CopyOnWriteArrayList<>();
    private final List<String> alerts = new CopyOnWriteArrayList<>();
    private volatile Clock clock = SimulatedGateway.CLOCK;
    private volatile Interceptor interceptor = (frame, gateway) -> gateway.apply(frame);

    /** Returns the frame that comes back, or an empty one for silence. It may throw to cut the connection. */
    public interface Interceptor {
        byte[] answer(byte[] frame, UnaryOperator<byte[]> gateway);
    }

    /** With some of the simulator's settings replaced. */
    public ConnectedGateway(Provider<S> provider, Map<String, ?> overrides) {
        this.provider = provider;
        this.simulator = provider.simulator().orElseThrow();
        Map<String, Object> values = new LinkedHashMap<>(simulator.settings("5eed0f0ne5imulated4cc0unt"));
        values.putAll(overrides);
        this.settings = new TestAccount<>(provider, values).settings();
        this.connection = provider.connector().orElseThrow().open(settings, this);
    }

    public S settings() {
        return settings;
    }

    public Till till() {
        return till;
    }

    public Connection connection() {
        return connection;
    }

    public Secret token() {
        return new Secret(simulator.cardToken());
    }

    /** For a call that moves no money. */
    public Account<S> account() {
        Http none = request -> {
            throw new AssertionError("the plugin used HTTP beside its connection");
        };
        return new Account<>(settings, none, clock).with(connection);
    }

    /** For the first sending of a new request, with the simulator's token. */
    public Dispatch dispatch(Dispatch.@Nullable Original original) {
        String trace = Outcomes.done(provider.reversals().orElseThrow().trace(account()));
        return new Dispatch(trace, false, original, token(), YearMonth.of(2030, 12), lateApprovals::add);
    }

    public void intercept(Interceptor next) {
        interceptor = next;
    }

    public void behave() {
        intercept((frame, gateway) -> gateway.apply(frame));
    }

    /** The gateway sends a frame by itself, on the latest channel. */
    public void push(byte[] frame) {
        listeners.get(listeners.size() - 1).received(frame);
    }

    public void pass(Duration time) {
        clock = Clock.offset(clock, time);
    }

    public int dials() {
        return listeners.size();
    }

    /** Every frame that the plugin has sent, oldest first. */
    public List<byte[]> sent() {
        return List.copyOf(sent);
    }

    public List<byte[]> lateApprovals() {
        return List.copyOf(lateApprovals);
    }

    public List<String> alerts() {
        return List.copyOf(alerts);
    }

    @Override
    public Channel dial(Channel.Listener listener) {
        listeners.add(listener);
        Http gateway = request -> {
            sent.add(request.body());
            return new Http.Response(200, Map.of(), interceptor.answer(request.body(), this::perform));
        };
        return new SimulatedChannel(gateway, Runnable::run, listener);
    }

    private byte[] perform(byte[] frame) {
        return Outcomes.done(simulator
                        .answer(settings, till, SimulatedChannel.carrying(frame))
                        .outcome())
                .body();
    }

    @Override
    public long next(String name) {
        return counter.incrementAndGet();
    }

    @Override
    public void alert(String subject, String summary) {
        alerts.add(summary);
    }

    @Override
    public Clock clock() {
        return clock;
    }
}
