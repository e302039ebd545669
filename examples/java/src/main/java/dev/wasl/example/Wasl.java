package dev.wasl.example;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A client for Wasl's API and events. */
final class Wasl {
    private final ObjectMapper json = new ObjectMapper();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String url;
    private final String key;
    private final Webhook webhook;

    Wasl(String url, String key, Webhook webhook) {
        this.url = url;
        this.key = key;
        this.webhook = webhook;
    }

    /** After a timeout or a 503, call it again with the same idempotency key. */
    JsonNode post(String path, Object body, String idempotencyKey) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + path))
                .header("Authorization", "Bearer " + key)
                .header("Content-Type", "application/json")
                .header("Idempotency-Key", idempotencyKey)
                .timeout(Duration.ofSeconds(10))
                .POST(HttpRequest.BodyPublishers.ofByteArray(json.writeValueAsBytes(body)))
                .build();
        HttpResponse<String> answer = http.send(request, HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() / 100 != 2) {
            throw new IOException("Wasl answered " + answer.statusCode() + ": " + answer.body());
        }
        return json.readTree(answer.body());
    }

    /** The event, if Wasl has just signed it. The body is the text as it arrived. */
    Optional<JsonNode> event(String body, Map<String, List<String>> headers) throws IOException {
        try {
            webhook.verify(body, HttpHeaders.of(headers, (name, value) -> true));
            return Optional.of(json.readTree(body));
        } catch (WebhookVerificationException forged) {
            return Optional.empty();
        }
    }
}
