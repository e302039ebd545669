package dev.wasl.server.certify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.call.Checkouts.Action;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LaunchPageTest {
    private static final URI GATEWAY = URI.create("http://127.0.0.1:9/pay?a=1&b=2");
    private static final URI BACK = URI.create("http://127.0.0.1:9/return");

    @Test
    void aFormHasItsFieldsEscaped() {
        assertThat(LaunchPage.of(new Action.FormPost(GATEWAY, Map.of("title", "\"><b>"), List.of()), BACK))
                .contains(
                        "action=\"http://127.0.0.1:9/pay?a=1&amp;b=2\"",
                        "name=\"title\"",
                        "value=\"&quot;&gt;&lt;b&gt;\"");
    }

    @Test
    void aWidgetHasItsFormBeforeItsScripts() {
        assertThat(LaunchPage.of(
                        new Action.Widget(GATEWAY, "sha384-x", Map.of("class", "pay"), "start()", List.of()), BACK))
                .containsSubsequence(
                        "<form class=\"pay\" action=\"" + BACK, "integrity=\"sha384-x\"", "<script>start()</script>");
    }
}
