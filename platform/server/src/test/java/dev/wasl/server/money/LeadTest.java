package dev.wasl.server.money;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.plugin.PluginJar;
import dev.wasl.server.rig.PluginFolder;
import dev.wasl.server.rig.Shop;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A gateway that signs its own id for a charge but not the merchant's reference, and whose inquiries name only that reference. */
class LeadTest {
    private static final String SOURCE = """
            package acme;
            import dev.wasl.spi.*;
            import dev.wasl.spi.call.*;
            import dev.wasl.spi.notice.*;
            import java.util.*;
            public class Gateway implements Provider<String>, Inquiries<String> {
                public String id() { return "acme"; }
                public String settings(Settings settings) {
                    settings.signingSecrets("secret");
                    return "";
                }
                public Signature signature(Notice notice) {
                    return Signature.hmac("HmacSHA256", notice.body(), List.of(notice.header("X-Signature")));
                }
                public Reading read(Notice notice, String settings) {
                    String id = notice.json().get("id").text();
                    Fact fact = id.startsWith("ch_") ? new Fact.Charged(id, Money.of(15000, "EGP")) : new Fact.Hint(null);
                    return Reading.of(Finding.of(id, fact).withLead(notice.json().get("order").text()));
                }
                public Optional<Inquiries<String>> inquiries() { return Optional.of(this); }
                public Outcome<?> checkCredentials(Account<String> account) { return new Outcome.Done<>(true); }
                public Outcome<Answer> ask(Account<String> account, Question question) {
                    String order = question.checkout().reference();
                    Finding paid = Finding.of(order, new Fact.Charged("ch_" + order, Money.of(15000, "EGP")));
                    return new Outcome.Done<>(new Answer(List.of(paid), order.getBytes()));
                }
            }
            """;

    @Test
    void aLeadThatTheGatewayBearsOutOpensNoCaseAndAFalseOneDoes(@TempDir Path path) throws IOException {
        try (PluginFolder folder = new PluginFolder(path)) {
            folder.put("acme", PluginJar.of("acme", "1.0.0").compile(SOURCE));
            Shop shop = folder.addShop("acme", Map.of("secret", "the-acme-secret"));
            String payment = shop.create("acme", "gateway_reference", "A");

            folder.post("acme", "the-acme-secret", Map.of("id", "ch_A", "order", "A"))
                    .expect(200);
            folder.post("acme", "the-acme-secret", Map.of("id", "evt_1", "order", "A"))
                    .expect(200);
            folder.rig().pass(Duration.ofHours(2));
            assertThat(shop.status(payment)).isEqualTo("paid");
            assertThat(shop.list("/v1/cases")).isEmpty();

            folder.post("acme", "the-acme-secret", Map.of("id", "ch_other", "order", "A"))
                    .expect(200);
            folder.rig().pass(Duration.ofHours(2));

            assertThat(shop.payment(payment).get("charges")).hasSize(1);
            assertThat(shop.list("/v1/cases?kind=unmatched_notice"))
                    .singleElement()
                    .asString()
                    .contains("ch_other");
        }
    }
}
