package dev.wasl.server.certify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.merchants.PluginGuard;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.server.client.PooledHttp;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.Listen;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.plugin.Registry;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.web.WebServer;
import dev.wasl.spi.Assumption.Verdict;
import dev.wasl.spi.Json;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.testkit.Conformance;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole runs against the simulators, with a user who does in a browser what the terminal asks. */
class CertificationTest {
    private static final Duration LONG = Duration.ofSeconds(20);
    private static final Duration SHORT = Duration.ofMillis(500);

    @TempDir
    Path folder;

    private final List<String> said = new ArrayList<>();
    private final List<Integer> strangersGot = new ArrayList<>();
    private boolean userIsAway;
    private SavedCards.Card card;
    private Map<String, Object> account = Map.of("simulate", true);

    @ParameterizedTest(name = "{0}")
    @MethodSource("bundled")
    void everyStepHoldsAndTheSuiteReplaysTheRecording(String id) throws Throwable {
        Verdict verdict = certify(provider(id), SHORT.multipliedBy(4));

        assertThat(verdict).as(output()).isEqualTo(Verdict.HELD);
        assertThat(output())
                .containsPattern("held +pay ")
                .containsPattern("held +decline ")
                .containsPattern("held +full refund ")
                .containsPattern("(?s)documents are silent:.*\nheld ");
        assertThat(output())
                .containsPattern(
                        provider(id).holds().isPresent()
                                ? "(?s)held +hold .*held +capture .*held +release "
                                : "n/a +hold ");
        if (provider(id).savedCards().isPresent()) {
            assertThat(output()).containsPattern("held +save card ").containsPattern("held +charge card ");
            assertThat(output() + Files.readString(recording())).doesNotContain(Simulator.CARD_TOKEN + "-");
        }
        assertThat(strangersGot).isNotEmpty().containsOnly(503);
        replay(provider(id));
    }

    @Test
    void aGatewayThatDiffersIsNamedStepByStep() throws Throwable {
        // It refunds the whole when asked for a part, has another code for an unknown order, and signs notices
        // otherwise.
        Provider<?> fawry = differing(
                provider("fawry"),
                text -> text.replace("9938", "9937").replace("PARTIAL_REFUNDED", "REFUNDED"),
                text -> text.replaceAll("(\"messageSignature\":\")\\w{4}", "$10000"));

        assertThat(certify(fawry, SHORT)).isEqualTo(Verdict.DIFFERS);

        assertThat(output())
                .containsPattern("DIFFERS +unknown order .*9937")
                .containsPattern("held +pay ")
                .containsPattern("DIFFERS +notice .*does not verify")
                .containsPattern(
                        "DIFFERS +partial refund +50.08 EGP should be refunded, and the plugin reads 150.25 EGP")
                .containsPattern("DIFFERS +unknown order .*code 9938");
        replay(provider("fawry"));
    }

    @Test
    void aBankLinkIsRehearsedStepByStep() throws Exception {
        assertThat(certify(provider("iso8583"), SHORT)).as(output()).isEqualTo(Verdict.HELD);

        assertThat(output())
                .containsPattern("held +reversal ")
                .containsPattern("held +capture ")
                .contains("5 held");
    }

    @Test
    void aBankThatFindsNothingToReverseDiffers() throws Exception {
        try (FakeGateway<?> bank = new FakeGateway<>(provider("iso8583"), "shop", Clock.systemUTC())) {
            account = bank.section();
            assertThatThrownBy(() -> certify(provider("iso8583"), SHORT)).hasMessageContaining("--token");
            card = new SavedCards.Card(new Secret(bank.cardToken()), null, null, null);
            // It undoes each request before it looks for the original.
            bank.intercept((request, real) -> {
                if (new String(request.body(), 2, 4, UTF_8).equals("0420")) {
                    real.send(request);
                }
                return real.send(request);
            });

            assertThat(certify(provider("iso8583"), SHORT)).as(output()).isEqualTo(Verdict.DIFFERS);
            assertThat(output())
                    .containsPattern("held +pay and refund ")
                    .containsPattern("DIFFERS +reversal .*did not find")
                    .doesNotContain(bank.cardToken());
        }
    }

    @Test
    void aWrongAmountDiffers() throws Exception {
        UnaryOperator<String> tenfold = text -> text.replace("15025", "150250");

        assertThat(certify(differing(provider("stripe"), tenfold, text -> text), SHORT))
                .isEqualTo(Verdict.DIFFERS);

        assertThat(output()).containsPattern("DIFFERS +(pay|inquiry) .*1502.50 USD");
    }

    @Test
    void aCaptureOfAnotherAmountDiffers() throws Exception {
        UnaryOperator<String> whole = text -> text.replace("\"amount_received\":5008", "\"amount_received\":15025");

        assertThat(certify(differing(provider("stripe"), whole, text -> text), SHORT))
                .isEqualTo(Verdict.DIFFERS);
        assertThat(output()).containsPattern("DIFFERS +capture +50.08 USD was captured");
    }

    @Test
    void whatWasNotTriedIsNeverHeld() throws Exception {
        userIsAway = true;

        assertThat(certify(provider("kashier"), SHORT)).isEqualTo(Verdict.NOT_TRIED);

        assertThat(output())
                .containsPattern("not tried +pay ")
                .doesNotContainPattern(
                        "held +(pay|inquiry|notice|decline|partial refund|full refund|refund notice|report) ");
    }

    @Test
    void refusedCredentialsEndTheRunWithNothingHeld() throws Exception {
        Provider<?> stripe = with(
                provider("stripe"),
                Provider.class,
                "simulator",
                found -> ((Optional<?>) found)
                        .map(simulator -> with(
                                simulator,
                                Simulator.class,
                                "answer",
                                answer -> Http.Response.json(401, Map.of("error", Map.of("message", "wrong key"))))));

        assertThat(certify(stripe, SHORT)).isEqualTo(Verdict.NOT_TRIED);

        assertThat(output()).contains("refuses the credentials", "0 held").doesNotContain("Your turn");
    }

    @Test
    void theRecordingHoldsNoSecretTokenOrPersonalDetail() throws Exception {
        account = Map.of(
                "simulate",
                true,
                "secret_key",
                "HUSH/secret+key",
                "api_key",
                "HUSH-api-key",
                "hmac_secret",
                "HUSH-hmac");
        String details = """
                {"billing_data": {"first_name": "HUSH Layla", "phone_number": 201987654321, "floor": "HUSH"}, "client_ip": "203.0.113.9",
                 "note": "from HUSH Layla, hush@mail.test, with HUSH-hmac", "saved": {"cardToken": "HUSH-card-token"}, "vault": {"id": "HUSH-vault"}, "card": {"number": "4111111111111111"},
                 "next": "https://gateway.test/?payment_token=HUSH-payment-token", "extra": "{\\"customerMobile\\": \\"HUSH0100\\"}",""";
        UnaryOperator<String> talkative = text -> text.replaceFirst("^\\{", Matcher.quoteReplacement(details));

        assertThat(certify(differing(provider("paymob"), talkative, talkative), LONG))
                .as(output())
                .isEqualTo(Verdict.HELD);

        assertThat(recording())
                .content()
                .contains("billing_data", "{{api_key}}")
                .doesNotContainIgnoringCase("hush")
                .doesNotContain("201987654321", "203.0.113.9", "4111111111111111", "127.0.0.1");
        assertThat(output()).doesNotContain("HUSH");
    }

    @Test
    void aReplayFailsAPluginThatReadsTheTrafficOtherwise() throws Exception {
        certify(provider("paymob"), LONG);
        Provider<?> deaf = with(provider("paymob"), Provider.class, "read", reading -> Reading.of());

        assertThatThrownBy(() -> replay(deaf))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("findings");
    }

    static Stream<String> bundled() {
        return Rig.providers().stream()
                .filter(provider -> provider.connector().isEmpty())
                .map(Provider::id);
    }

    private static Provider<?> provider(String id) {
        return Rig.providers().stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private String output() {
        return String.join("\n", said);
    }

    private Path recording() {
        return folder.resolve("recording.json");
    }

    private Verdict certify(Provider<?> provider, Duration gatewayTimeout) throws IOException {
        Path file = Files.write(
                folder.resolve("wasl.yaml"),
                Json.write(Map.of(
                        "merchants",
                        Map.of("shop", Map.of("mode", "test", "providers", Map.of(provider.id(), account))))));
        MerchantConfig merchant = Config.read(file, Map.of()).merchants().get("shop");
        Registry.Entry plugin = new Registry.Entry(
                provider.id(), provider, "1", Set.of(), Registry.State.ACTIVE, folder, PluginGuard.of(provider.id()));
        try (WebServer web = new WebServer(new Listen("127.0.0.1", 0));
                PooledHttp browser = new PooledHttp(LONG)) {
            Terminal user = new Terminal() {
                @Override
                public void say(String line) {
                    if (line.startsWith("  http") && !userIsAway) {
                        visit(browser, line.strip(), said.get(said.size() - 1));
                        for (String path : List.of("/webhooks/" + provider.id(), "/webhooks/other", "/v1/payments")) {
                            strangersGot.add(browser.send(Http.Request.of("POST", web.localUrl() + path)
                                            .json(Map.of()))
                                    .status());
                        }
                    }
                    said.add(line);
                }

                @Override
                public boolean wantsToSkip() {
                    return userIsAway;
                }
            };
            Certification.Options options = new Certification.Options(
                    new TestPurchase(null, null, null), LONG, gatewayTimeout, Duration.ofMillis(50), recording(), card);
            return new Certification(options, user, Clock.systemUTC())
                    .run(
                            AccountSettings.read(
                                    merchant, merchant.providers().get(provider.id()), plugin, web.localUrl()),
                            web,
                            new PublicUrls(web.localUrl()),
                            null);
        }
    }

    /** Follows the way to the simulator's page, presses the button, and follows the way back. */
    private static void visit(Http browser, String start, String task) {
        Matcher code = Pattern.compile("enter the code (\\w+)").matcher(task);
        Http.Request next = code.find()
                ? Http.Request.of("POST", start).form(Map.of("code", code.group(1)))
                : Http.Request.of("GET", start);
        for (int pages = 0; pages < 8; pages++) {
            assertThat(next.url().getHost()).isEqualTo("127.0.0.1");
            Http.Response page = browser.send(next);
            Matcher link =
                    Pattern.compile("<a href=\"([^\"]+)\">Go to the gateway").matcher(page.text());
            if (page.headers().containsKey("location") || link.find()) {
                next = Http.Request.of(
                        "GET",
                        page.status() == 200 ? link.group(1) : page.headers().get("location"));
            } else if (page.text().contains("value=\"pay\"") && task != null) {
                next = Http.Request.of("POST", next.url().toString())
                        .form(Map.of("move", task.contains("press Pay") ? "pay" : "decline"));
                task = null;
            } else {
                assertThat(page.status()).isEqualTo(200);
                return;
            }
        }
        throw new AssertionError("the checkout goes in circles");
    }

    /** With other credentials than were recorded, as a plugin's own test has. */
    private <S> void replay(Provider<S> provider) throws Throwable {
        Conformance<S> suite = new Conformance<>() {
            @Override
            protected Provider<S> provider() {
                return provider;
            }

            @Override
            protected Map<String, Object> settings() {
                return provider.simulator().orElseThrow().settings("0123456789abcdef0123456789abcdef");
            }

            @Override
            protected List<Path> recordings() {
                return List.of(recording());
            }
        };
        List<DynamicTest> steps = suite.calls()
                .filter(test -> test.getDisplayName().startsWith("recording.json"))
                .toList();
        assertThat(steps).hasSizeGreaterThan(5);
        for (DynamicTest step : steps) {
            step.getExecutable().execute();
        }
    }

    /** The same plugin, whose simulator's answers and notices are edited on their way. */
    private static Provider<?> differing(
            Provider<?> provider, UnaryOperator<String> answers, UnaryOperator<String> notices) {
        UnaryOperator<Object> editAnswer = answer -> {
            Http.Response response = (Http.Response) answer;
            return new Http.Response(
                    response.status(),
                    response.headers(),
                    answers.apply(response.text()).getBytes(UTF_8));
        };
        UnaryOperator<Object> editNotices = sent -> ((List<?>) sent)
                .stream()
                        .map(Notice.class::cast)
                        .map(each -> new Notice(
                                each.headers(),
                                each.query(),
                                notices.apply(new String(each.body(), UTF_8)).getBytes(UTF_8),
                                each.receivedAt()))
                        .toList();
        return with(
                provider,
                Provider.class,
                "simulator",
                found -> ((Optional<?>) found)
                        .map(simulator -> with(
                                with(simulator, Simulator.class, "answer", editAnswer),
                                Simulator.class,
                                "notices",
                                editNotices)));
    }

    /** The target, with one method's result changed. */
    private static <T> T with(Object target, Class<T> type, String name, UnaryOperator<Object> change) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    try {
                        Object result = method.invoke(target, arguments);
                        return method.getName().equals(name) ? change.apply(result) : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
