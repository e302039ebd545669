package dev.wasl.server.client;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.gateways.AnswerBudget;
import dev.wasl.core.merchants.Dialer;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.spi.call.Channel;
import dev.wasl.spi.call.Connector;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import java.util.zip.GZIPInputStream;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.io.HttpClientConnectionManager;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultHttpResponseParser;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.HttpClientConnection;
import org.apache.hc.core5.http.io.HttpMessageParser;
import org.apache.hc.core5.http.io.HttpMessageParserFactory;
import org.apache.hc.core5.http.io.HttpResponseInformationCallback;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** Sends each request at most once, over pooled HTTP/1.1 connections. The callers' lanes bound how many there are. */
public final class PooledHttp implements AnswerBudget.MeteredHttp, Dialer, AutoCloseable {
    public static final Duration GATEWAY_TIMEOUT = Duration.ofSeconds(30);
    public static final Duration ENDPOINT_TIMEOUT = Duration.ofSeconds(15);
    static final int MAX_ANSWER = 8 << 20;

    static final int MAX_EXCERPT = 8 << 10;

    private static final int MAX_HEAD = 32 << 10;
    private static final Duration EXCERPT_TIMEOUT = Duration.ofSeconds(1);
    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(5);
    private static final String SENDING_BEGAN = "wasl.sending-began";

    private final Duration deadline;
    private final boolean statusOnly;
    private final SocketDialer sockets;
    private final CloseableHttpClient client;
    private final ScheduledThreadPoolExecutor deadlines =
            new ScheduledThreadPoolExecutor(1, DaemonThreads.named("http-deadlines"));

    /** The deadline covers all from connecting to the answer's last byte. */
    public PooledHttp(Duration deadline) {
        this(deadline, null);
    }

    /** With a guard, it reaches only the addresses that the guard permits. */
    public PooledHttp(Duration deadline, @Nullable AddressGuard guard) {
        // A request written to a connection that the peer had closed has an unknown outcome, and an unknown refund
        // needs a person. So a connection is checked before each use, which takes 1 ms.
        this(deadline, TimeValue.ZERO_MILLISECONDS, false, guard);
    }

    /**
     * For requests that are safe to send again, so a connection that has only just answered is not checked. Only the
     * status counts: the body is its first 8 KiB, or empty if those are slow or unreadable.
     */
    public static PooledHttp forEndpoints(@Nullable AddressGuard guard) {
        return new PooledHttp(ENDPOINT_TIMEOUT, TimeValue.ofMilliseconds(100), true, guard);
    }

    private PooledHttp(Duration deadline, TimeValue validateAfter, boolean statusOnly, @Nullable AddressGuard guard) {
        this.deadline = deadline;
        this.statusOnly = statusOnly;
        this.sockets = new SocketDialer(guard == null ? InetAddress::getAllByName : guard::resolve);
        this.client = HttpClients.custom()
                .setConnectionManager(pool(validateAfter, guard))
                .setRequestExecutor(new MarkingExecutor(guard))
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setAuthenticationEnabled(false)
                        .setProtocolUpgradeEnabled(false)
                        .setResponseTimeout(Timeout.of(deadline.plusSeconds(1)))
                        .build())
                .setUserAgent("Wasl")
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableAuthCaching()
                .disableConnectionState()
                .disableContentCompression()
                .evictIdleConnections(TimeValue.ofSeconds(30))
                .build();
        deadlines.setRemoveOnCancelPolicy(true);
    }

    @Override
    public Response send(Request request) {
        return send(request, bytes -> true);
    }

    @Override
    public Response send(Request request, IntPredicate mayRead) {
        HttpClientContext context = HttpClientContext.create();
        ScheduledFuture<?> timer = null;
        Response response = null;
        try {
            HttpUriRequestBase outgoing = outgoing(request);
            timer = deadlines.schedule(outgoing::cancel, deadline.toNanos(), TimeUnit.NANOSECONDS);
            try (ClassicHttpResponse answer = client.executeOpen(null, outgoing, context)) {
                response = read(answer, outgoing, mayRead);
            }
            return response;
        } catch (IOException | RuntimeException e) {
            if (response != null) {
                // Only closing failed, as it does when the rest of the body is left unread.
                return response;
            }
            throw noAnswer(request, e, timer != null && timer.getDelay(TimeUnit.NANOSECONDS) <= 0, context);
        } finally {
            if (timer != null) {
                timer.cancel(false);
            }
        }
    }

    @Override
    public <S> Channel dial(Connector<S> connector, S settings, Channel.Listener listener) {
        return sockets.dial(connector, settings, listener);
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
        deadlines.shutdownNow();
    }

    private static HttpClientConnectionManager pool(TimeValue validateAfter, @Nullable AddressGuard guard) {
        // The connection's count applies to trailers, and the parser's to headers.
        Http1Config limits = Http1Config.custom()
                .setMaxLineLength(MAX_HEAD / 2)
                .setMaxHeaderCount(4)
                .build();
        Http1Config headLimits = Http1Config.copy(limits).setMaxHeaderCount(200).build();
        return PoolingHttpClientConnectionManagerBuilder.create()
                .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                        .http1Config(limits)
                        .responseParserFactory(new HeadParsers(headLimits))
                        .build())
                .setDnsResolver(guard == null ? SystemDefaultDnsResolver.INSTANCE : new GuardedResolver(guard))
                .setMaxConnTotal(Integer.MAX_VALUE)
                .setMaxConnPerRoute(Integer.MAX_VALUE)
                .setDefaultTlsConfig(
                        TlsConfig.custom().setHandshakeTimeout(CONNECT_TIMEOUT).build())
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(CONNECT_TIMEOUT)
                        .setValidateAfterInactivity(validateAfter)
                        .setTimeToLive(TimeValue.ofMinutes(5))
                        .build())
                .build();
    }

    private static HttpUriRequestBase outgoing(Request request) {
        HttpUriRequestBase outgoing = new HttpUriRequestBase(request.method(), request.url());
        outgoing.setHeader("accept", "application/json, */*;q=0.8");
        request.headers().forEach(outgoing::setHeader);
        if (request.body().length > 0) {
            outgoing.setEntity(new ByteArrayEntity(request.body(), null));
        }
        return outgoing;
    }

    private Response read(ClassicHttpResponse answer, HttpUriRequestBase outgoing, IntPredicate mayRead)
            throws IOException {
        Map<String, String> headers = new HashMap<>();
        for (Header header : answer.getHeaders()) {
            headers.merge(
                    header.getName().toLowerCase(Locale.ROOT), header.getValue(), (first, next) -> first + ", " + next);
        }
        HttpEntity entity = answer.getEntity();
        if (entity == null || entity.getContentLength() == 0) {
            return new Response(answer.getCode(), headers, new byte[0]);
        }
        boolean gzip = "gzip".equalsIgnoreCase(headers.get("content-encoding"));
        if (gzip) {
            headers.keySet().removeAll(Set.of("content-encoding", "content-length"));
        }
        byte[] body = statusOnly ? excerpt(entity, gzip, outgoing) : whole(entity, gzip, outgoing, mayRead);
        return new Response(answer.getCode(), headers, body);
    }

    private static byte[] whole(HttpEntity entity, boolean gzip, HttpUriRequestBase outgoing, IntPredicate mayRead)
            throws IOException {
        try {
            return new LimitedStream(content(entity, gzip), MAX_ANSWER, mayRead).readAllBytes();
        } catch (IOException e) {
            // Closing the answer would otherwise read it to its end.
            outgoing.cancel();
            throw e;
        }
    }

    private byte[] excerpt(HttpEntity entity, boolean gzip, HttpUriRequestBase outgoing) {
        ScheduledFuture<?> timer =
                deadlines.schedule(outgoing::cancel, EXCERPT_TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
        byte[] start = new byte[0];
        try {
            start = content(entity, gzip).readNBytes(MAX_EXCERPT);
            if (gzip || start.length == MAX_EXCERPT) {
                outgoing.cancel();
            }
        } catch (IOException e) {
            outgoing.cancel();
        } finally {
            timer.cancel(false);
        }
        return start;
    }

    private static InputStream content(HttpEntity entity, boolean gzip) throws IOException {
        return gzip ? new GZIPInputStream(entity.getContent()) : entity.getContent();
    }

    /** Names only the host and the kind of failure: a path can be a credential, and libraries' messages quote it. */
    private NoAnswer noAnswer(Request request, Exception failure, boolean late, HttpContext context) {
        String reason = failure instanceof TooLarge || failure instanceof AddressGuard.PrivateAddress
                ? String.valueOf(failure.getMessage())
                : late
                        ? "no complete answer within " + deadline.toMillis() + " ms"
                        : failure.getClass().getSimpleName();
        String host = requireNonNullElse(request.url().getRawAuthority(), "").replaceFirst(".*@", "");
        return new NoAnswer(
                request.method() + " to " + host + ": " + reason, context.getAttribute(SENDING_BEGAN) != null);
    }

    private static final class TooLarge extends IOException {
        TooLarge(String message) {
            super(message);
        }
    }

    private static final class LimitedStream extends FilterInputStream {
        private final int limit;
        private final IntPredicate mayRead;
        private int total;

        LimitedStream(InputStream in, int limit, IntPredicate mayRead) {
            super(in);
            this.limit = limit;
            this.mayRead = mayRead;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            total += Math.max(count, 0);
            if (total > limit) {
                throw new TooLarge(
                        limit == MAX_HEAD ? "the headers are larger than 32 KiB" : "the answer is larger than 8 MiB");
            }
            if (count > 0 && !mayRead.test(count)) {
                throw new TooLarge("there is no memory for so large an answer just now");
            }
            return count;
        }
    }

    /** The library limits each header and their number, which together would allow megabytes. */
    private record HeadParsers(Http1Config limits) implements HttpMessageParserFactory<ClassicHttpResponse> {
        @Override
        @SuppressWarnings("deprecation") // The interface still requires it.
        public HttpMessageParser<ClassicHttpResponse> create(Http1Config ofConnection) {
            DefaultHttpResponseParser parser = new DefaultHttpResponseParser(limits);
            return (buffer, in) -> parser.parse(buffer, new LimitedStream(in, MAX_HEAD, bytes -> true));
        }
    }

    private static final class GuardedResolver extends SystemDefaultDnsResolver {
        private final AddressGuard guard;

        GuardedResolver(AddressGuard guard) {
            this.guard = guard;
        }

        @Override
        public InetAddress[] resolve(String host) throws UnknownHostException {
            return guard.resolve(host);
        }
    }

    /** Every byte of a request is written here, after connecting and the TLS handshake. */
    private static final class MarkingExecutor extends HttpRequestExecutor {
        private final @Nullable AddressGuard guard;

        MarkingExecutor(@Nullable AddressGuard guard) {
            this.guard = guard;
        }

        @Override
        public ClassicHttpResponse execute(
                ClassicHttpRequest request,
                HttpClientConnection connection,
                HttpResponseInformationCallback callback,
                HttpContext context)
                throws IOException, HttpException {
            // A pooled connection may have been made while its address was still allowed.
            if (guard != null
                    && !(connection.getRemoteAddress() instanceof InetSocketAddress peer
                            && guard.permits(peer.getAddress()))) {
                throw new AddressGuard.PrivateAddress();
            }
            context.setAttribute(SENDING_BEGAN, true);
            return super.execute(request, connection, callback, context);
        }
    }
}
