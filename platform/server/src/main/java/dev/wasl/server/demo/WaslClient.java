package dev.wasl.server.demo;

import dev.wasl.server.web.Problem;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import java.util.Map;

/** The shop's side of the public API. */
record WaslClient(Http http, String url, String apiKey) {

    Json get(String path) {
        return send(Http.Request.of("GET", url + path));
    }

    Json post(String path, Map<String, Object> body) {
        return send(Http.Request.of("POST", url + path).json(body));
    }

    private Json send(Http.Request request) {
        Http.Response response = http.send(request.header("Authorization", "Bearer " + apiKey));
        if (response.status() / 100 != 2) {
            throw new Problem(502, "wasl_refused", request + " got " + response.text());
        }
        return response.json();
    }
}
