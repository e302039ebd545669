package dev.wasl.server.webhook;

import static dev.wasl.core.schema.Tables.NOTICES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.loopback.LoopbackServer;
import dev.wasl.server.cli.Run;
import dev.wasl.server.plugin.PluginJar;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.PluginFolder;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Plugins that verify by a call, or that get no notices. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class VerifierTest {
    /** It fetches whatever a notice names, as often as the notice says, so only the host's limits stand in the way. */
    private static final String CARELESS = """
            package acme;
            import dev.wasl.spi.*;
            import dev.wasl.spi.call.*;
            import dev.wasl.spi.notice.*;
            import java.util.*;
            public class Gateway implements Provider<String[]>, Verifier<String[]> {
                public String id() { return "acme"; }
                public String[] settings(Settings given) { return new String[] {given.baseUrl("http://127.0.0.1"), given.text("name")}; }
                public Optional<Verifier<String[]>> verifier() { return Optional.of(this); }
                public List<String> allowedUrls(String[] settings) { return List.of(settings[0] + "/keys/"); }
                public List<String> claimedReferences(Notice notice) { return List.of(notice.json().get("paid").text()); }
                public Outcome<Result> verify(Account<String[]> account, Notice notice) {
                    Outcome<Http.Response> key = null;
                    for (String url : notice.header("X-Key-Url").split(" ")) {
                        key = account.http().send(Http.Request.of("GET", url)).outcome();
                    }
                    return key.map(found -> notice.header("X-Signature").equals(found.json().get("key").text() + account.settings()[1])
                            ? new Genuine(new String(notice.body()), true) : new Forged("wrong key"));
                }
                public Reading read(Notice notice, String[] settings) {
                    String paid = notice.json().get("paid").text();
                    return Reading.of(Finding.of(paid, new Fact.Charged(paid, Money.of(15000, "EGP"))));
                }
            }
            """;

    private static final String SILENT = "public boolean sendsNotices() { return false; }";
    private static final String INQUIRIES = """
            public java.util.Optional<dev.wasl.spi.call.Inquiries<String>> inquiries() {
                return java.util.Optional.of(new dev.wasl.spi.call.Inquiries<String>() {
                    public dev.wasl.spi.call.Outcome<Answer> ask(dev.wasl.spi.call.Account<String> account, Question question) { return null; }
                    public dev.wasl.spi.call.Outcome<?> checkCredentials(dev.wasl.spi.call.Account<String> account) { return null; }
                });
            }
            """;

    private final List<String> fetched = new CopyOnWriteArrayList<>();
    private volatile Http keys;
    private final LoopbackServer gateway = new LoopbackServer(request -> {
        fetched.add(request.url().getPath());
        return keys.send(request);
    });
    private PluginFolder folder;
    private Rig rig;
    private Shop shop;

    @BeforeAll
    void start(@TempDir Path plugins) throws IOException {
        folder = new PluginFolder(plugins);
        rig = folder.rig();
        folder.put("acme", PluginJar.of("acme", "1.0.0").compile(CARELESS));
        shop = folder.addShop("acme", Map.of("base_url", gateway.url(), "name", "one"));
    }

    @BeforeEach
    void forget() {
        rig.clock().advance(Duration.ofHours(2));
        rig.settle();
        fetched.clear();
        keys = request -> request.url().getPath().startsWith("/keys/good")
                ? Http.Response.json(200, Map.of("key", "k-"))
                : Http.Response.json(404, Map.of());
    }

    @AfterAll
    void stop() {
        gateway.close();
        folder.close();
    }

    @Test
    void aGenuineNoticePaysOnceAndAForgedOneGets401() {
        String payment = track(shop, "r1");
        assertThat(post("r1", key("good"), "k-other")).isEqualTo(401);
        assertThat(post("r1", null, "k-one")).isEqualTo(401);
        assertThat(shop.status(payment)).isEqualTo("pending");

        assertThat(List.of(post("r1", key("good"), "k-one"), post("r1", key("good"), "k-one")))
                .containsOnly(200);
        assertThat(shop.eventTypes(payment)).containsOnlyOnce("payment.paid");
        assertThat(fetched).containsExactly("/keys/good");
    }

    @Test
    void theSenderCannotChooseWhatIsFetched() {
        try (LoopbackServer senders = new LoopbackServer(request -> {
            fetched.add("the sender's server");
            return Http.Response.json(200, Map.of("key", "k-"));
        })) {
            String theirs = senders.url() + "/keys/good";
            for (String url : List.of(
                    theirs,
                    key("../admin"),
                    key("good?next=1"),
                    key("good/more"),
                    key("%2e%2e"),
                    gateway.url() + "@" + theirs.substring("http://".length()))) {
                assertThat(post("r2", url, "k-one")).as(url).isEqualTo(503);
            }
            assertThat(fetched).isEmpty();

            keys = request -> new Http.Response(302, Map.of("location", theirs), new byte[0]);
            assertThat(post("r2", key("moved"), "k-one")).isEqualTo(503);
            assertThat(fetched).containsExactly("/keys/moved");
        }
    }

    @Test
    void forgeriesCauseFewCallsAndDoNotKeepGenuineNoticesOut() {
        assertThat(post("r3", key("good"), "k-one")).isEqualTo(200);
        rig.clock().advance(Duration.ofMinutes(61));
        fetched.clear();

        assertThat(post("r3", String.join(" ", key("a"), key("b"), key("c"), key("good-d")), "k-one"))
                .isEqualTo(503);
        assertThat(fetched).hasSize(3);
        assertThat(flood()).containsOnly(503);
        assertThat(fetched).hasSize(10);
        rig.clock().advance(Duration.ofSeconds(2));
        flood();
        assertThat(fetched).hasSize(12);

        assertThat(post("r3", key("good"), "k-one")).isEqualTo(200);
        assertThat(fetched).hasSize(13);
    }

    @Test
    void aKnownUrlThatStopsAnsweringIsNotCalledWithoutBound() {
        assertThat(post("r4", key("good"), "k-one")).isEqualTo(200);
        rig.clock().advance(Duration.ofMinutes(61));
        fetched.clear();
        keys = request -> Http.Response.json(500, Map.of());

        assertThat(IntStream.range(0, 30).map(i -> post("r4", key("good"), "forged")))
                .containsOnly(503);
        assertThat(fetched).hasSize(11);
    }

    @Test
    void withoutAVerdictNothingIsStoredUntilTheGatewaySendsItAgain() {
        String payment = track(shop, "r5");
        int stored = storedNotices();
        Http working = keys;
        for (Http broken : List.<Http>of(
                request -> Http.Response.json(500, Map.of()),
                request -> new Http.Response(202, Map.of(), "<h1>Back soon</h1>".getBytes(UTF_8)),
                request -> {
                    throw new Http.NoAnswer("cut", true);
                })) {
            keys = broken;
            assertThat(post("r5", key("good"), "k-one")).isEqualTo(503);
        }
        assertThat(storedNotices()).isEqualTo(stored);
        assertThat(shop.status(payment)).isEqualTo("pending");

        keys = working;
        assertThat(post("r5", key("good"), "k-one")).isEqualTo(200);
        assertThat(shop.status(payment)).isEqualTo("paid");
    }

    @Test
    void aSlowGatewayHoldsNoRequestThread() {
        CompletableFuture<Http.Response> answer = new CompletableFuture<>();
        keys = request -> answer.join();
        CompletableFuture<Integer> status = CompletableFuture.supplyAsync(() -> post("r6", key("good"), "k-one"));
        try {
            Eventually.holds("the key is asked for", () -> !fetched.isEmpty());
            assertThat(Thread.getAllStackTraces().values())
                    .noneMatch(stack -> List.of(stack).toString().contains("Webhooks.handle"));
        } finally {
            answer.complete(Http.Response.json(200, Map.of("key", "k-")));
        }
        assertThat(status.join()).isEqualTo(200);
    }

    @Test
    void onASharedUrlTheOwnerOfTheClaimedReferenceIsAskedFirst() {
        Shop second = folder.addShop("acme", Map.of("base_url", gateway.url(), "name", "two"));
        String payment = track(second, "r7");

        assertThat(Rig.send(notice("/webhooks/acme", "r7", key("good"), "k-two"))
                        .status())
                .isEqualTo(200);
        assertThat(second.status(payment)).isEqualTo("paid");
        assertThat(fetched).hasSize(1);

        // The first account cannot fetch the key, and the second knows that the notice is not its own.
        keys = request -> Http.Response.json(500, Map.of());
        assertThat(Rig.send(notice("/webhooks/acme", "r7", key("good"), "k-one"))
                        .status())
                .isEqualTo(503);
    }

    @Test
    void inspectGivesTheVerifiersVerdictUnderTheSameLimits(@TempDir Path files) throws IOException {
        String body =
                Files.writeString(files.resolve("body"), "{\"paid\":\"r8\"}").toString();
        Map<String, String> said = Map.of(
                key("good"),
                "Fact: Charged[id=r8",
                key("gone"),
                "would get 503: HTTP 404",
                gateway.url() + "/admin",
                "not declared");
        said.forEach((url, expected) -> {
            Run run = run(
                    "inspect",
                    "--provider=acme",
                    "--merchant=" + shop.id(),
                    "--body=" + body,
                    "-HX-Key-Url: " + url,
                    "-HX-Signature: k-one");
            assertThat(run.out()).contains(expected);
            assertThat(run.exit()).isEqualTo(url.equals(key("good")) ? 0 : 1);
        });
        assertThat(fetched).doesNotContain("/admin");
    }

    @Test
    void aGatewayWithoutNoticesHasNoWebhookAndNeedsInquiries() throws IOException {
        folder.put(
                "quiet", PluginJar.of("quiet", "1.0.0").with(SILENT + INQUIRIES).bytes());
        Shop quiet = folder.addShop("quiet", Map.of());

        assertThat(Rig.send(notice("/webhooks/quiet", "r9", null, "")).status()).isEqualTo(404);
        assertThat(run("check", "--offline").out())
                .contains(quiet.id() + "/quiet: the settings", "/webhooks/acme")
                .doesNotContain("/webhooks/quiet");

        folder.put("blind", PluginJar.of("blind", "1.0.0").with(SILENT).bytes());
        assertThat(run("plugins").out())
                .containsPattern("quiet .* active +inquiry\\R")
                .contains("neither notices nor inquiries");
        folder.remove("blind");
    }

    private Run run(String command, String... arguments) {
        return Run.run(Stream.concat(Stream.of(command, "--config=" + rig.configFile()), Stream.of(arguments))
                .toArray(String[]::new));
    }

    private List<Integer> flood() {
        return IntStream.range(0, 40)
                .parallel()
                .mapToObj(i -> post("r3", key("made-up-" + i), "forged"))
                .toList();
    }

    private int storedNotices() {
        return rig.core().database().read(sql -> sql.fetchCount(NOTICES));
    }

    private static String track(Shop merchant, String reference) {
        return merchant.post("/v1/payments", Shop.request("acme", "gateway_reference", reference))
                .expectId(202);
    }

    private String key(String name) {
        return gateway.url() + "/keys/" + name;
    }

    private int post(String paid, String keyUrl, String signature) {
        return Rig.send(notice("/webhooks/acme/" + shop.id(), paid, keyUrl, signature))
                .status();
    }

    private Http.Request notice(String path, String paid, String keyUrl, String signature) {
        Http.Request request = Http.Request.of("POST", rig.url() + path)
                .json(Map.of("paid", paid))
                .header("X-Signature", signature);
        return keyUrl == null ? request : request.header("X-Key-Url", keyUrl);
    }
}
