package dev.wasl.spi.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Requests to one gateway's JSON API. It is immutable and cheap: make one for each call. A path starts with a slash,
 * and any id in it goes through {@link Form#escape}.
 *
 * <pre>{@code
 * Client.of(account, settings.baseUrl())
 *         .bearer(settings.key())
 *         .missingWhen((status, body) -> status == 404 && body.get("error.code").is("no_such_order"))
 *         .find("/orders/" + Form.escape(id));
 * }</pre>
 */
public final class Client {
    private final Account<?> account;
    private final String baseUrl;
    private final Map<String, String> headers;
    private final Function<Http.Request, Outcome<Http.Response>> sender;
    private final Function<Http.Response, Outcome<Json>> reader;
    private final BiPredicate<Integer, Json> missing;

    private Client(
            Account<?> account,
            String baseUrl,
            Map<String, String> headers,
            Function<Http.Request, Outcome<Http.Response>> sender,
            Function<Http.Response, Outcome<Json>> reader,
            BiPredicate<Integer, Json> missing) {
        this.account = account;
        this.baseUrl = baseUrl;
        this.headers = headers;
        this.sender = sender;
        this.reader = reader;
        this.missing = missing;
    }

    public static Client of(Account<?> account, String baseUrl) {
        return new Client(
                account,
                baseUrl,
                Map.of(),
                request -> new Outcome.Done<>(account.http().send(request)),
                Client::read,
                (status, body) -> false);
    }

    /** Adds a header to every request that does not have its own. */
    public Client header(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name.toLowerCase(Locale.ROOT), value);
        return new Client(account, baseUrl, more, sender, reader, missing);
    }

    public Client basic(String user, Secret password) {
        return header(
                "authorization",
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password.reveal()).getBytes(UTF_8)));
    }

    public Client bearer(Secret key) {
        return header("authorization", "Bearer " + key.reveal());
    }

    /** Authorizes with a cached token, as {@link AccessToken#send} describes. The issuer uses a client of its own. */
    public Client bearer(AccessToken token, Supplier<Outcome<AccessToken.Issued>> issuer) {
        return new Client(
                account,
                baseUrl,
                headers,
                request -> token.send(
                        account.clock(),
                        issuer,
                        key -> account.http().send(request.header("authorization", "Bearer " + key.reveal()))),
                reader,
                missing);
    }

    /** Replaces {@link #read}, for a gateway whose errors are not told by their status alone. */
    public Client reading(Function<Http.Response, Outcome<Json>> gatewayReader) {
        return new Client(account, baseUrl, headers, sender, gatewayReader, missing);
    }

    /** How the gateway says "no such object", given the status and the {@link #body}. Test the body, not just 404. */
    public Client missingWhen(BiPredicate<Integer, Json> saysMissing) {
        return new Client(account, baseUrl, headers, sender, reader, saysMissing);
    }

    public Outcome<Json> get(String path) {
        return call(request("GET", path));
    }

    public Outcome<Json> get(String path, Map<String, ?> query) {
        return get(query.isEmpty() ? path : path + "?" + Form.encode(query));
    }

    public Outcome<Json> post(String path, Object json) {
        return call(request("POST", path).json(json));
    }

    public Outcome<Json> postForm(String path, Map<String, ?> fields) {
        return call(request("POST", path).form(fields));
    }

    /** A GET that is empty only if the gateway says so in its own words: see {@link #missingWhen}. */
    public Outcome<Optional<Json>> find(String path) {
        return find(request("GET", path));
    }

    /** The same for any request. A page that is not a JSON object never means "missing", whatever its status. */
    public Outcome<Optional<Json>> find(Http.Request request) {
        return send(request).then(response -> {
            Json body = body(response);
            return body.isObject() && missing.test(response.status(), body)
                    ? new Outcome.Done<>(Optional.empty())
                    : reader.apply(response).map(Optional::of);
        });
    }

    /** A request to complete and pass to {@link #call}, {@link #find} or {@link #send}, which add the headers. */
    public Http.Request request(String method, String path) {
        return Http.Request.of(method, baseUrl + path);
    }

    public Outcome<Json> call(Http.Request request) {
        return send(request).then(reader);
    }

    /** Done with any answer, whatever its status. It is "try later" if there was no token to send it with. */
    public Outcome<Http.Response> send(Http.Request request) {
        Map<String, String> all = new HashMap<>(headers);
        all.putAll(request.headers());
        return sender.apply(new Http.Request(request.method(), request.url(), all, request.body()));
    }

    /** The {@linkplain Http.Response#outcome cautious reading} of the status. A success without JSON is unknown. */
    public static Outcome<Json> read(Http.Response response) {
        return response.outcome().then(success -> {
            Json body = body(success);
            return body.isPresent() || success.status() == 204
                    ? new Outcome.Done<>(body)
                    : new Outcome.Unknown<>("HTTP " + success.status() + " came without JSON");
        });
    }

    /** The body, which is absent if it is not JSON, as a proxy's page is not. It never throws. */
    public static Json body(Http.Response response) {
        try {
            return response.json();
        } catch (Malformed notJson) {
            return Json.parse(new byte[0]);
        }
    }
}
