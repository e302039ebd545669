package dev.wasl.server.client;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.thread.Daemons;
import dev.wasl.spi.call.Http;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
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
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.HttpClientConnection;
import org.apache.hc.core5.http.io.HttpResponseInformationCallback;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** Sends each request at most once, over pooled HTTP/1.1 connections. The callers' lanes bound how many there are. */
public final class PooledHttp implements Http, AutoCloseable {
    public static final Duration GATEWAY_DEADLINE = Duration.ofSeconds(30);
    public static final Duration ENDPOINT_DEADLINE = Duration.ofSeconds(15);
    static final int LARGEST_ANSWER = 8 << 20;

    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(5);
    private static final String SENDING_BEGAN = "wasl.sending-began";

    private final Duration deadline;
    private final CloseableHttpClient client;
    private final ScheduledThreadPoolExecutor deadlines =
            new ScheduledThreadPoolExecutor(1, Daemons.named("http-deadlines"));

    /** The deadline covers all from connecting to the answer's last byte. */
    public PooledHttp(Duration deadline) {
        // A request written to a connection that the peer had closed has an unknown outcome, and an unknown refund
        // needs a person. So a connection is checked before each use, which takes 1 ms.
        this(deadline, TimeValue.ZERO_MILLISECONDS);
    }

    /** For requests that are safe to send again: a connection that has only just answered is not checked. */
    public static PooledHttp forEndpoints() {
        return new PooledHttp(ENDPOINT_DEADLINE, TimeValue.ofMilliseconds(100));
    }

    private PooledHttp(Duration deadline, TimeValue trustedFor) {
        this.deadline = deadline;
        this.client = HttpClients.custom()
                .setConnectionManager(pool(trustedFor))
                .setRequestExecutor(new MarkingExecutor())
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
        HttpClientContext context = HttpClientContext.create();
        ScheduledFuture<?> timer = null;
        try {
            HttpUriRequestBase outgoing = outgoing(request);
            timer = deadlines.schedule(outgoing::cancel, deadline.toNanos(), TimeUnit.NANOSECONDS);
            return client.execute(outgoing, context, answer -> read(answer, outgoing));
        } catch (IOException | RuntimeException e) {
            throw noAnswer(request, e, timer != null && timer.getDelay(TimeUnit.NANOSECONDS) <= 0, context);
        } finally {
            if (timer != null) {
                timer.cancel(false);
            }
        }
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
        deadlines.shutdownNow();
    }

    private static HttpClientConnectionManager pool(TimeValue trustedFor) {
        Http1Config limits = Http1Config.custom()
                .setMaxLineLength(32 << 10)
                .setMaxHeaderCount(200)
                .build();
        return PoolingHttpClientConnectionManagerBuilder.create()
                .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                        .http1Config(limits)
                        .build())
                .setMaxConnTotal(Integer.MAX_VALUE)
                .setMaxConnPerRoute(Integer.MAX_VALUE)
                .setDefaultTlsConfig(
                        TlsConfig.custom().setHandshakeTimeout(CONNECT_TIMEOUT).build())
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(CONNECT_TIMEOUT)
                        .setValidateAfterInactivity(trustedFor)
                        .setTimeToLive(TimeValue.ofMinutes(5))
                        .build())
                .build();
    }

    private static HttpUriRequestBase outgoing(Request request) {
        HttpUriRequestBase outgoing = new HttpUriRequestBase(request.method(), request.url());
        request.headers().forEach(outgoing::addHeader);
        if (request.body().length > 0) {
            outgoing.setEntity(new ByteArrayEntity(request.body(), null));
        }
        return outgoing;
    }

    private static Response read(ClassicHttpResponse answer, HttpUriRequestBase outgoing) throws IOException {
        Map<String, String> headers = new HashMap<>();
        for (Header header : answer.getHeaders()) {
            headers.merge(
                    header.getName().toLowerCase(Locale.ROOT), header.getValue(), (first, next) -> first + ", " + next);
        }
        HttpEntity entity = answer.getEntity();
        if (entity == null || entity.getContentLength() == 0) {
            return new Response(answer.getCode(), headers, new byte[0]);
        }
        try {
            byte[] body = limited(entity.getContent(), entity.getContentLength());
            if ("gzip".equalsIgnoreCase(headers.get("content-encoding"))) {
                try (InputStream inflated = new GZIPInputStream(new ByteArrayInputStream(body))) {
                    body = limited(inflated, -1);
                }
                headers.keySet().removeAll(Set.of("content-encoding", "content-length"));
            }
            return new Response(answer.getCode(), headers, body);
        } catch (IOException e) {
            // Closing the answer would otherwise read it to its end.
            outgoing.cancel();
            throw e;
        }
    }

    private static byte[] limited(InputStream in, long length) throws IOException {
        if (length > LARGEST_ANSWER) {
            throw new TooLarge();
        }
        byte[] bytes = in.readNBytes(length < 0 ? LARGEST_ANSWER + 1 : (int) length);
        if (bytes.length > LARGEST_ANSWER) {
            throw new TooLarge();
        }
        return bytes;
    }

    /** Names only the host and the kind of failure: a path can be a credential, and libraries' messages quote it. */
    private NoAnswer noAnswer(Request request, Exception failure, boolean late, HttpContext context) {
        String reason = failure instanceof TooLarge
                ? "the answer is larger than 8 MiB"
                : late
                        ? "no complete answer within " + deadline.toMillis() + " ms"
                        : failure.getClass().getSimpleName();
        String host = requireNonNullElse(request.url().getRawAuthority(), "").replaceFirst(".*@", "");
        return new NoAnswer(
                request.method() + " to " + host + ": " + reason, context.getAttribute(SENDING_BEGAN) != null);
    }

    private static final class TooLarge extends IOException {}

    /** Every byte of a request is written here, after connecting and the TLS handshake. */
    private static final class MarkingExecutor extends HttpRequestExecutor {
        @Override
        public ClassicHttpResponse execute(
                ClassicHttpRequest request,
                HttpClientConnection connection,
                HttpResponseInformationCallback callback,
                HttpContext context)
                throws IOException, HttpException {
            context.setAttribute(SENDING_BEGAN, true);
            return super.execute(request, connection, callback, context);
        }
    }
}
