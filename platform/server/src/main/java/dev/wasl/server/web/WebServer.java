package dev.wasl.server.web;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.server.config.Config;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.config.Listen;
import dev.wasl.server.config.Network;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** Binds at once, so that a taken port is the first error and port 0 has its number before anything needs it. */
public final class WebServer implements AutoCloseable {
    static final int THREADS = 250;
    private static final int ACCEPT_QUEUE = 4096;
    private static final int MAX_CONNECTIONS = 10_000;
    private static final int MAX_HEADER_BYTES = 16 << 10;
    /** An answer that fits is sent without a thread, so a client that never reads holds none. Every open page fits. */
    private static final int OUTPUT_BUFFER_BYTES = 64 << 10;

    private static final Duration BODY_TIMEOUT = Duration.ofSeconds(20);
    /** Longer than proxies usually keep a connection, so that they never send on one that is being closed. */
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(65);

    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

    private final Listen listen;
    private final ClientAddresses clients;
    private final int maxConnections;
    private final RequestMetrics metrics = new RequestMetrics();
    private final List<String> added = new ArrayList<>();
    private final ServerSocketChannel channel;
    private @Nullable Javalin javalin;

    public WebServer(Config config) {
        this(config, MAX_CONNECTIONS);
    }

    /** For a command that serves for a while, and has no use for its clients' addresses. */
    public WebServer(Listen listen) {
        this(listen, List.of(), MAX_CONNECTIONS);
    }

    WebServer(Config config, int maxConnections) {
        this(config.listen(), config.trustedProxies(), maxConnections);
    }

    private WebServer(Listen listen, List<Network> trustedProxies, int maxConnections) {
        this.maxConnections = maxConnections;
        this.listen = listen;
        clients = new ClientAddresses(trustedProxies);
        try {
            channel = ServerSocketChannel.open()
                    .setOption(StandardSocketOptions.SO_REUSEADDR, true)
                    .bind(new InetSocketAddress(listen.host(), listen.port()), ACCEPT_QUEUE);
        } catch (IOException | UnresolvedAddressException e) {
            throw new ConfigError(
                    "cannot listen on " + listen + ": " + requireNonNullElse(e.getMessage(), "unknown host"));
        }
    }

    public int port() {
        return channel.socket().getLocalPort();
    }

    public RequestMetrics metrics() {
        return metrics;
    }

    public String localUrl() {
        return "http://"
                + new Listen(
                        channel.socket().getInetAddress().isAnyLocalAddress() ? "127.0.0.1" : listen.host(), port());
    }

    /** The first handler has each request, with its body, before the routes do. */
    public void start(Handler.Wrapper first, Consumer<RoutesConfig> routes) {
        javalin = Javalin.start(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.http.prefer405over404 = true;
            config.http.strictContentTypes = true;
            // Jetty buffers only small writes, and blocks on the others.
            config.http.responseBufferSize = 2048;
            config.contextResolver.ip = http -> clients.of(
                    http.req().getRemoteAddr(), Collections.list(http.req().getHeaders("X-Forwarded-For")));
            QueuedThreadPool threads = new QueuedThreadPool(THREADS, 8);
            config.jetty.threadPool = threads;
            config.requestLogger.http(metrics::record);
            BufferingHandler bodies = new BufferingHandler(Runtime.getRuntime().maxMemory(), BODY_TIMEOUT);
            bodies.setHandler(first);
            config.jetty.modifyServer(server -> {
                server.setHandler(new GracefulHandler(new LoadShedder(threads, System::nanoTime, bodies)));
                server.setErrorHandler(Problems.errorHandler(metrics));
                server.setStopTimeout(STOP_TIMEOUT.toMillis());
            });
            config.jetty.addConnector((server, http) -> connector(server, http, bodies));
            config.events.handlerAdded(route -> added.add(route.getHttpMethod().name() + " " + route.getPath()));
            config.routes.before(TextGuard::check);
            routes.accept(config.routes);
        });
    }

    /** Each as its method and path, such as "GET /healthz". */
    public List<String> routes() {
        return List.copyOf(added);
    }

    private ServerConnector connector(Server server, HttpConfiguration http, BufferingHandler bodies) {
        http.setRequestHeaderSize(MAX_HEADER_BYTES);
        http.setOutputBufferSize(OUTPUT_BUFFER_BYTES);
        // The cache takes about 100 kB for each connection.
        http.setHeaderCacheSize(0);
        ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
        connector.setIdleTimeout(IDLE_TIMEOUT.toMillis());
        connector.setShutdownIdleTimeout(100);
        NetworkConnectionLimit limit = new NetworkConnectionLimit(maxConnections, connector);
        limit.setEndPointIdleTimeout(SlowClients.SHORT_TIMEOUT.toMillis());
        server.addBean(limit);
        connector.addBean(new SlowClients(connector, maxConnections, bodies::holdsScarceMemory, System::nanoTime));
        try {
            connector.open(channel);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return connector;
    }

    /** Stops taking requests, and lets those under way finish. */
    @Override
    public void close() throws IOException {
        if (javalin != null) {
            javalin.stop();
            javalin = null;
        }
        channel.close();
    }
}
