package dev.wasl.server.config;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.wasl.core.privacy.BodyUpkeep;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.statement.Column;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConfigTest {
    private static final String SHOP = "merchants:\n  shop:\n    mode: test\n";
    private static final String LIVE = SHOP.replace("test", "live");
    private static final String FULL = """
            listen: "[::1]:0"
            public_url: https://pay.example.com/
            data_dir: ../state
            database: {url: "jdbc:postgresql://db/wasl?password=HUSH", user: wasl, password: "${PASSWORD}"}
            redis: redis://:HUSH@127.0.0.1:6379
            plugin_dirs: [./more]
            sweep: {first_after: 500ms}
            unmatched_after: 1h
            retention: {raw_bodies: 30d}
            alerts: {webhook: "https://chat.example.com/HUSH"}
            metrics_token: HUSH-metrics
            trusted_proxies: [10.0.0.0/9, "::1"]
            operators:
              - {name: support, password_hash: "$2a$12$HUSHuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuu", role: viewer, merchants: [shop]}
            merchants:
              shop:
                mode: live
                timezone: Africa/Cairo
                api_keys: ["${file:key.txt}"]
                surplus: hold
                endpoints:
                  - {url: "http://my_shop:3000/a", secret: [whsec_MTIzNDU2NzgxMjM0NTY3ODEyMzQ1Njc4, whsec_YWJjZGVmZ2hhYmNkZWZnaGFiY2RlZmdo]}
                  - {url: "http://my_shop:3000/b", secret: whsec_MTIzNDU2NzgxMjM0NTY3ODEyMzQ1Njc4, events: [payment.created]}
                providers:
                  acme:
                    code: 0123
                    key: [1e10, no, HUSH, "$${kept}"]
                    rate_limit: 5
                    concurrency: 6
                    backlog_limit: 7
                    simulate: false
                    statement:
                      columns:
                        amount: المبلغ
            """;

    @TempDir
    Path folder;

    @Test
    void readsEveryKey() throws IOException {
        Config config = full(FULL.getBytes(UTF_8));

        assertThat(config.listen()).isEqualTo(new Listen("::1", 0));
        assertThat(config.publicUrl(1)).isEqualTo("https://pay.example.com");
        assertThat(config.dataDir()).isEqualTo(folder.resolveSibling("state"));
        assertThat(config.database().orElseThrow().password()).contains(new Secret("HUSH: #${X}"));
        assertThat(config.pluginDirs()).containsExactly(folder.resolve("more"));
        assertThat(config.firstSweepAfter()).hasMillis(500);
        assertThat(config.unmatchedAfter()).hasHours(1);
        assertThat(config.retention().eraseAfter()).contains(Duration.ofDays(30));
        assertThat(config.operators().get(0).role()).isEqualTo(Operator.Role.VIEWER);
        MerchantConfig shop = config.merchants().get("shop");
        assertThat(shop.faults()).isEmpty();
        assertThat(shop.live()).isTrue();
        assertThat(shop.surplus()).isEqualTo(MerchantConfig.Surplus.HOLD);
        assertThat(shop.apiKeys()).containsExactly(new Secret("HUSH-key-0123456789abcdef"));
        assertThat(shop.endpoints()).map(endpoint -> endpoint.secrets().size()).containsExactly(2, 1);
        assertThat(shop.endpoints())
                .map(endpoint -> endpoint.events().contains("payment.created"))
                .containsExactly(false, true);
        assertThat(config.toString()).doesNotContain("HUSH", "whsec");
    }

    @Test
    void leavesAPluginItsOwnKeysAsTypedWithTheirLines() throws IOException {
        ProviderAccount account =
                full(FULL.getBytes(UTF_8)).merchants().get("shop").providers().get("acme");

        assertThat(account.settings().values())
                .isEqualTo(Map.of("code", "0123", "key", List.of("1e10", "no", "HUSH", "${kept}")));
        assertThat(List.of(account.rateLimit(), account.concurrency(), account.backlogLimit()))
                .map(Optional::orElseThrow)
                .containsExactly(5, 6, 7);
        assertThat(account.settings().error(new InvalidField("key", "is wrong")))
                .hasMessageEndingWith("line 27: merchants.shop.providers.acme.key is wrong");
        assertThat(account.settings().locate("missing").line()).isEqualTo(25);
        assertThat(account.statement().columns()).isEqualTo(Map.of(Column.AMOUNT, List.of("المبلغ")));
    }

    @Test
    void readsFilesAsEditorsSaveThem() throws IOException {
        String saved = "\uFEFF" + FULL.replace("\n", "\r\n");
        Config plain = full(FULL.getBytes(UTF_8));

        assertThat(full(saved.getBytes(UTF_8))).isEqualTo(plain);
        assertThat(full(saved.getBytes(UTF_16LE))).isEqualTo(plain);
        assertThatThrownBy(() -> full(new byte[] {'a', ':', ' ', (byte) 0xe3, 'x'}))
                .hasMessageEndingWith("is not UTF-8 text");
    }

    @Test
    void matchesProxiesByPrefix() throws IOException {
        List<Network> proxies = full(FULL.getBytes(UTF_8)).trustedProxies();

        assertThat(proxies.get(0).contains(InetAddress.getByAddress(new byte[] {10, 127, 3, 4})))
                .isTrue();
        assertThat(proxies.get(0).contains(InetAddress.getByAddress(new byte[] {10, (byte) 128, 0, 0})))
                .isFalse();
        assertThat(proxies.get(1).contains(InetAddress.getByAddress(new byte[] {0, 0, 0, 1})))
                .isFalse();
    }

    @Test
    void hasDefaults() throws IOException {
        Config config = read(SHOP + "retention: {raw_bodies: keep}\noperators:\n");

        assertThat(config.publicUrl(4321)).isEqualTo("http://127.0.0.1:4321");
        assertThat(config.dataDir()).isEqualTo(folder.resolve("data"));
        assertThat(config.unmatchedAfter()).hasMinutes(5);
        assertThat(config.retention())
                .isEqualTo(new BodyUpkeep.Policy(Optional.of(Duration.ofDays(1)), Optional.empty()));
        assertThat(config.merchants().get("shop").surplus()).isEqualTo(MerchantConfig.Surplus.REFUND);
    }

    @Test
    void followsAnchors() throws IOException {
        Config config = read("merchants:\n  a: &same {mode: test, surplus: hold}\n  b: *same\n");

        assertThat(config.merchants().get("b").surplus()).isEqualTo(MerchantConfig.Surplus.HOLD);
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("", "line 1: merchants is required"),
                arguments(
                        "partners: {acme: {api_keys: [too-short]}}",
                        "line 1: partners.acme.api_keys must have at least 24 characters; `openssl rand -hex 24` makes one"),
                arguments(
                        "partners: {a: {api_keys: [HUSH-key-0123456789abcdef]}, b: {api_keys: [HUSH-key-0123456789abcdef]}}",
                        "line 1: partners.b.api_keys holds a key that is also a key of partner a"),
                arguments(
                        SHOP
                                + "    api_keys: [HUSH-key-0123456789abcdef]\npartners: {a: {api_keys: [HUSH-key-0123456789abcdef]}}",
                        "line 5: partners.a.api_keys holds a key that is also a key of merchant shop"),
                arguments(
                        "partners: {a: {endpoints: [{url: 'http://127.0.0.1/a', secret: whsec_MTIzNDU2Nzg=}]}}",
                        "line 1: partners.a.endpoints.secret must be whsec_ followed by the base64 of at least 24 bytes"),
                arguments("- HUSH", "line 1: the file must hold keys and values"),
                arguments(SHOP + "lissen: HUSH", "line 4: lissen is an unknown key"),
                arguments("merchants:\n  shop:\n    mood: test", "line 3: merchants.shop.mood is an unknown key"),
                arguments(SHOP + "sweep: {after: 1s}", "line 4: sweep.after is an unknown key"),
                arguments(SHOP + "    mode: live", "line 4: merchants.shop.mode is already set on line 3"),
                arguments(SHOP + "listen: HUSH:70000", "line 4: listen must be a host and a port"),
                arguments(
                        SHOP + "    providers:\n      acme:\n        statement: {columns: {sum: Total}}",
                        "line 6: merchants.shop.providers.acme.statement.columns.sum is an unknown key"),
                arguments(
                        SHOP + "    providers: {acme: {statement: {types: {charge: Sale, refund: SALE}}}}",
                        "must have a letter or a digit, and differ"),
                arguments(SHOP + "unmatched_after: 5", "line 4: unmatched_after must be a duration"),
                arguments(SHOP + "unmatched_after: 999999999d", "must be at most"),
                arguments(SHOP + "trusted_proxies: [10.0.0.0/33]", "must be an IP address"),
                arguments(SHOP + "database: {url: \"postgres://u:HUSH@db/x\"}", "database.url must look like"),
                arguments(SHOP + "public_url: https://u:HUSH@pay.example.com", "must be an http or https URL"),
                arguments(SHOP + "metrics_token: ${UNSET}", "environment variable UNSET, which is not set"),
                arguments(SHOP + "metrics_token: ${file:none}", "none, which does not exist"),
                arguments(SHOP + "metrics_token: HUSH${HUSH", "has a ${ that is neither"),
                arguments(SHOP + "metrics_token: *HUSH", "line 4: metrics_token starts with *"),
                arguments(SHOP + "metrics_token: !HUSH", "starts with ! or &"),
                arguments(SHOP + "metrics_token: &HUSH", "starts with ! or &"),
                arguments(SHOP + "metrics_token: \"HUSH\n\n", "in what begins on line 4"),
                arguments(SHOP + "metrics_token: HUSH\1", "line 4: the file holds a control character"),
                arguments(SHOP + "database: {password:HUSH}", "line 4: database has an entry with no value"),
                arguments(SHOP + "x: " + "[".repeat(5000), "past the limit"),
                arguments(SHOP + "plugin_dirs: &loop [*loop]", "line 4: plugin_dirs starts with *"),
                arguments(SHOP + "x: !%20 []", "the file is not valid YAML"),
                arguments(
                        SHOP + "a: &a [" + "x,".repeat(1000) + "]\nb: [" + "*a,".repeat(1001) + "]", "past the limit"),
                arguments(SHOP + "    <<: {surplus: hold}", "merchants.shop.<< is an unknown key"),
                arguments(SHOP + "---\n" + SHOP, "line 4: the file must be one YAML document"),
                arguments(SHOP + "    api_keys: [HUSH]", "at least 8 characters"),
                arguments(
                        LIVE + "    api_keys: [HUSH5678901234567890123]",
                        "line 4: merchants.shop.api_keys must have at least 24"),
                arguments(
                        LIVE + "    endpoints: [{url: \"http://a\", secret: whsec_" + "HUSH".repeat(7) + "HUQ=}]",
                        "at least 24 bytes"),
                arguments(SHOP + "    timezone: Cairo", "must be a time zone"),
                arguments(
                        SHOP + "    endpoints: [{url: \"http://a\", secret: whsec_HUSH!HUSH!HUSH}]", "must be whsec_"),
                arguments(SHOP + "    providers: {acme: {rate_limit: 0}}", "rate_limit must be a whole number"),
                arguments(
                        SHOP + "operators: [{name: a, password_hash: HUSH, role: admin, merchants: [b]}]",
                        "names a merchant that is not"),
                arguments(
                        SHOP + "operators: [{name: a, password_hash: HUSH, role: admin, merchants: [shop]}]",
                        "line 4: operators.password_hash must be a bcrypt hash"),
                arguments(
                        SHOP + "operators: [{name: a, password_hash: $2a$31$HUSH" + "u".repeat(49)
                                + ", role: admin, merchants: [shop]}]",
                        "of cost 4 to 16"),
                arguments(
                        "merchants:\n  a:\n    mode: live\n    providers: {acme: {simulate: true}}",
                        "line 4: merchants.a.providers.acme.simulate cannot be true for a live merchant"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("faults")
    void namesTheFaultAndNoSecret(String text, String message) {
        assertThatThrownBy(() -> read(text).merchants().values().stream()
                        .flatMap(merchant -> merchant.faults().stream())
                        .forEach(fault -> {
                            throw new ConfigError(fault.message());
                        }))
                .isInstanceOf(ConfigError.class)
                .hasMessageStartingWith(file() + ", line ")
                .hasMessageContaining(message)
                .hasMessageNotContaining("HUSH")
                .hasNoCause();
    }

    @Test
    void manyMerchantsMayShareAnAnchorAndEachKeepsItsOwnPath() throws IOException {
        StringBuilder text = new StringBuilder("merchants:\n  first: &same {mode: test, surplus: keep}\n");
        for (int i = 0; i < 100; i++) {
            text.append("  m").append(i).append(": *same\n");
        }

        assertThat(read(text.toString()).merchants().get("m99").faults())
                .extracting(Fault::part)
                .containsExactly("merchants.m99");
    }

    @Test
    void everyMistakeInASectionIsFoundAndTheRestIsRead() throws IOException {
        Config config = read(SHOP + """
                    api_keys: ["${UNSET}", short, *nothing, a-good-key]
                    timezone: Cairo
                    timezone: Giza
                    endpoints: [{url: "http://a", secret: !HUSH a}]
                    providers: {one: {key:HUSH}, two: {key: {[a]: b}}, three: {key: ["${file:none}"]}, four: {}}
                  other: {mode: test}
                """);

        MerchantConfig shop = config.merchants().get("shop");
        assertThat(shop.faults()).hasSize(8).noneMatch(fault -> fault.toString().contains("HUSH"));
        assertThat(shop.apiKeys()).containsExactly(new Secret("a-good-key"));
        assertThat(shop.endpoints())
                .singleElement()
                .matches(endpoint -> endpoint.secrets().isEmpty());
        assertThat(shop.providers()).containsOnlyKeys("four");
        assertThat(config.merchants().get("other").faults()).isEmpty();
    }

    @Test
    void theStarterFileIsPrivateFreshAndValid() throws IOException {
        StarterConfig.write(file(), Rig.providers());
        StarterConfig.write(folder.resolve("other.yaml"), Rig.providers());
        MerchantConfig shop = Config.read(file(), Map.of()).merchants().get("shop");

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file())))
                .isEqualTo("rw-------");
        assertThat(read(Files.readString(folder.resolve("other.yaml")).replace("mode: test", "mode: live"))
                        .merchants()
                        .get("shop")
                        .faults())
                .isNotEmpty()
                .allMatch(fault -> fault.message().contains("simulate"));
        assertThat(shop.providers().values()).isNotEmpty().allMatch(ProviderAccount::simulate);
        assertThat(folder.resolve("other.yaml"))
                .content()
                .doesNotContain(shop.apiKeys().get(0).reveal());
    }

    @Test
    void theStarterFileNamesWhatEachPluginRequiresOnceItIsUncommented() throws IOException {
        StarterConfig.write(file(), Rig.providers());
        String text = Files.readString(file())
                .replace("        simulate: true\n", "")
                .replace("\n        # ", "\n        ")
                .replaceAll("\\$\\{\\w+}", "value");

        Map<String, ProviderAccount> accounts =
                read(text).merchants().get("shop").providers();

        assertThat(Rig.providers())
                .allSatisfy(provider -> assertThat(
                                accounts.get(provider.id()).settings().values().keySet())
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(provider.describeSettings().stream()
                                .filter(each -> each.required() || each.defaultValue() != null)
                                .map(Setting::name)
                                .toList()));
    }

    @Test
    void theStarterFileOnlyMentionsAPluginThatHasNoSimulatorOrDescription() throws IOException {
        Provider<String> old = new Provider<>() {
            @Override
            public String id() {
                return "acme";
            }

            @Override
            public String settings(Settings settings) {
                return "";
            }
        };
        StarterConfig.write(file(), List.of(old, Rig.providers().get(0)));

        assertThat(file()).content().contains("# acme:", "does not describe its settings");
        assertThat(Config.read(file(), Map.of()).merchants().get("shop").providers())
                .containsOnlyKeys(Rig.providers().get(0).id());
    }

    private Config full(byte[] bytes) throws IOException {
        Files.writeString(folder.resolve("key.txt"), "\uFEFFHUSH-key-0123456789abcdef\r\n");
        return Config.read(Files.write(file(), bytes), Map.of("PASSWORD", "HUSH: #${X}"));
    }

    private Config read(String text) throws IOException {
        return Config.read(Files.writeString(file(), text), Map.of());
    }

    private Path file() {
        return folder.resolve("wasl.yaml");
    }
}
