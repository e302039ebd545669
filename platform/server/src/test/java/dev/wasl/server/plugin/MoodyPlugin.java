package dev.wasl.server.plugin;

import dev.wasl.spi.Provider;
import java.io.IOException;
import java.util.function.Consumer;

/** A small working plugin that tells a test of each step before it takes it, so that the test can throw or hang there. */
public final class MoodyPlugin {
    private static final String SOURCE = """
            package acme;
            import dev.wasl.spi.*;
            import dev.wasl.spi.call.*;
            import dev.wasl.spi.notice.*;
            import java.time.Duration;
            import java.util.*;
            import java.util.function.Consumer;
            public class Gateway implements Provider<String>, Checkouts<String>, Refunds<String>, Consumer<Consumer<String>> {
                private volatile Consumer<String> before = step -> {};
                public void accept(Consumer<String> hook) { before = hook; }
                public String id() { return "%s"; }
                public String settings(Settings settings) {
                    %s
                    settings.signingSecrets("secret");
                    return settings.baseUrl("http://127.0.0.1");
                }
                public Signature signature(Notice notice) {
                    before.accept("signature");
                    return Signature.hmac("HmacSHA256", notice.body(), List.of(notice.header("X-Signature")));
                }
                public Reading read(Notice notice, String url) {
                    before.accept("read");
                    String paid = notice.json().get("%s").text();
                    return Reading.of(Finding.of(paid, new Fact.Charged(paid, Money.of(15000, "EGP"))));
                }
                public Optional<Checkouts<String>> checkouts() { return Optional.of(this); }
                public Offer offer(String url, Purchase purchase) {
                    before.accept("offer");
                    return new Offer(null, Duration.ofMinutes(1), Duration.ofHours(1), Duration.ofDays(1));
                }
                public Outcome<Checkout> open(Account<String> account, Checkouts.Request request) {
                    before.accept("open");
                    return new Outcome.Done<>(new Checkout(new Action.Code(request.reference()), null, List.of()));
                }
                public Optional<Refunds<String>> refunds() { return Optional.of(this); }
                public Outcome<Receipt> refund(Account<String> account, Refunds.Request request) {
                    before.accept("refund");
                    try {
                        return account.http().send(Http.Request.of("POST", account.settings() + "/refunds")).outcome()
                                .map(done -> new Receipt(Fact.RefundStatus.SUCCEEDED, null));
                    } finally {
                        before.accept("return");
                    }
                }
            }
            """;

    private MoodyPlugin() {}

    /** Its notices are <code>{"paid": reference}</code>, for 150.00 EGP. */
    public static byte[] jar(String id) throws IOException {
        return jar(id, "", "paid");
    }

    /** A version that runs a statement as it reads its settings, and looks for the reference under some name. */
    public static byte[] jar(String id, String inSettings, String field) throws IOException {
        return PluginJar.of(id, "1.0.0").compile(SOURCE.formatted(id, inSettings, field));
    }

    @SuppressWarnings("unchecked")
    public static void beforeEachStep(Provider<?> plugin, Consumer<String> hook) {
        ((Consumer<Consumer<String>>) plugin).accept(hook);
    }
}
