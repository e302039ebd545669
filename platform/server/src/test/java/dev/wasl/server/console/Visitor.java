package dev.wasl.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A browser without a screen: it keeps cookies and fills forms, and follows no redirect. */
final class Visitor {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Pattern GUARD = Pattern.compile("name=\"(csrf|key|secret)\" value=\"([^\"]*)\"");

    private final String host;
    private final Map<String, String> cookies = new ConcurrentHashMap<>();

    Visitor(String host) {
        this.host = host;
    }

    /** With a copy of the cookies. */
    Visitor at(String otherHost) {
        Visitor copy = new Visitor(otherHost);
        copy.cookies.putAll(cookies);
        return copy;
    }

    HttpResponse<String> logIn(String name, String password) {
        return post("/console/login", form("/console/login", "name", name, "password", password));
    }

    HttpResponse<String> get(String path) {
        return send(request(path), HttpResponse.BodyHandlers.ofString());
    }

    String read(String path) {
        HttpResponse<String> page = get(path);
        assertThat(page.statusCode()).as(path).isEqualTo(200);
        return page.body();
    }

    byte[] download(String path) {
        return send(request(path), HttpResponse.BodyHandlers.ofByteArray()).body();
    }

    /** The hidden fields of a page's form, and more as names and values in turn. */
    Map<String, Object> form(String path, Object... filled) {
        Map<String, Object> fields = new HashMap<>();
        GUARD.matcher(read(path)).results().forEach(field -> fields.put(field.group(1), field.group(2)));
        fields.putAll(Json.object(filled));
        return fields;
    }

    /** Fills the form of a page that posts to itself. */
    HttpResponse<String> submit(String path, Object... filled) {
        return post(path, form(path, filled));
    }

    /** What a page shows for the only time. */
    static String secretIn(HttpResponse<String> page) {
        Matcher secret = Pattern.compile("id=\"secret\">([^<]*)<").matcher(page.body());
        assertThat(secret.find()).as(page.body()).isTrue();
        return secret.group(1);
    }

    HttpResponse<String> post(String path, Map<String, Object> fields) {
        return send(
                request(path)
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString(Form.encode(fields))),
                HttpResponse.BodyHandlers.ofString());
    }

    String cookies() {
        return cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; "));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(host + path)).header("Cookie", cookies());
    }

    private <T> HttpResponse<T> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> body) {
        HttpResponse<T> response = HTTP.sendAsync(request.build(), body).join();
        response.headers().allValues("Set-Cookie").stream()
                .flatMap(header -> HttpCookie.parse(header).stream())
                .forEach(cookie -> cookies.put(cookie.getName(), cookie.getValue()));
        return response;
    }
}
