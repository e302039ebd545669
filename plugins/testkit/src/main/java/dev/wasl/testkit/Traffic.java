package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Simulator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** All that passed between a plugin and its gateway, from which the suite learns what must never be stored. */
final class Traffic {
    private static final int MIN_TOKEN_LENGTH = 8;
    private static final Pattern TOKEN = Pattern.compile("(?i)token(?:\"\\s*:\\s*\"|=)([^\"&\\s\\\\]+)|\\b(tok_\\w+)");

    private final List<String> messages = new ArrayList<>();
    private final Set<String> tokens = new HashSet<>(Set.of(Simulator.CARD_TOKEN));

    void add(Http.Request request, Http.Response response) {
        messages.add(request.url() + " " + new String(request.body(), UTF_8));
        String authorization = request.headers().getOrDefault("authorization", "");
        tokens.add(authorization.substring(authorization.lastIndexOf(' ') + 1));
        received(response.text());
    }

    void add(Notice notice) {
        messages.add(notice.query());
        received(new String(notice.body(), UTF_8));
    }

    List<String> messages() {
        return List.copyOf(messages);
    }

    /** Some gateways call a checkout's id a token, so one that the findings name is allowed. */
    void assertNoTokenIn(String what, byte[] stored, List<Finding> findings) {
        String text = new String(stored, UTF_8);
        String names = findings.toString();
        assertThat(tokens.stream()
                        .filter(token -> token.length() >= MIN_TOKEN_LENGTH && text.contains(token))
                        .filter(token -> token.equals(Simulator.CARD_TOKEN) || !names.contains(token)))
                .as("tokens and credentials in %s", what)
                .isEmpty();
    }

    private void received(String body) {
        messages.add(body);
        TOKEN.matcher(body).results().forEach(match -> tokens.add(requireNonNullElse(match.group(1), match.group(2))));
    }
}
