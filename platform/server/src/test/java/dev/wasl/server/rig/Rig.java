package dev.wasl.server.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.Core;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.store.Verifier;
import dev.wasl.server.client.PooledHttp;
import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.host.Host;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.server.plugin.Registry;
import dev.wasl.server.simulation.NoticeSender;
import dev.wasl.spi.Json;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The product as its users meet it: hosts on a fresh PostgreSQL with the real plugin jars, and for each merchant an
 * endpoint and gateways on loopback. Time stands still until a test moves it.
 */
public final class Rig implements AutoCloseable {
    public static final String LOOPBACK = "127.0.0.0/8";
    public static final String SECRETS_KEY = "VGhlIGtleSBvZiB0aGUgdGVzdHMnIGRhdGFiYXNlcy4=";

    private static final Plugins PLUGINS = Plugins.bundledAnd(List.of(), Clock.systemUTC());
    private static final PooledHttp HTTP = new PooledHttp(Duration.ofSeconds(60));

    private final SettableClock clock = new SettableClock();
    private final DatabaseAddress database;
    private final Path configFile;
    private final Map<String, Object> config = new LinkedHashMap<>();
    private final Map<String, Object> merchants = new LinkedHashMap<>();
    private final Map<String, Object> partners = new LinkedHashMap<>();
    private final List<Shop> shops = new ArrayList<>();
    private final List<Host> hosts = new CopyOnWriteArrayList<>();

    public Rig() {
        this(TestDatabase.fresh(), Map.of());
    }

    /** The settings are added to the top of the configuration. */
    public Rig(DatabaseAddress database, Map<String, Object> settings) {
        this.database = database;
        try {
            configFile = Files.createTempFile("wasl", ".yaml");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        config.put("listen", "127.0.0.1:0");
        config.put("database", section(database));
        config.put("secrets_key", SECRETS_KEY);
        config.put("allow_private_urls", LOOPBACK);
        config.put("merchants", merchants);
        config.putAll(settings);
        writeConfig();
        addHost();
    }

    /** The configuration's {@code database}. */
    public static Map<String, Object> section(DatabaseAddress database) {
        return Json.object(
                "url",
                database.url(),
                "user",
                database.user().orElse(null),
                "password",
                database.password().map(Secret::reveal).orElse(null));
    }

    /** The bundled plugins. */
    public static Registry registry() {
        return PLUGINS.registry();
    }

    public static List<Provider<?>> providers() {
        return PLUGINS.registry().providers().values().stream()
                .<Provider<?>>map(Registry.Entry::provider)
                .toList();
    }

    /** Those that charge at once and send notices, as the tests that run for each provider expect. The others have their own. */
    public static List<String> providerIds() {
        return providers().stream()
                .filter(provider -> provider.confirmations().isEmpty() && provider.sendsNotices())
                .map(Provider::id)
                .toList();
    }

    /** A merchant's {@code providers}, each with {@code simulate: true}. */
    public static Map<String, Object> simulatedProviders() {
        return providers().stream().collect(Collectors.toMap(Provider::id, provider -> Map.of("simulate", true)));
    }

    public static Reply send(Http.Request request) {
        return new Reply(HTTP.send(request));
    }

    /** With no key, as a payer or a stranger would. */
    public static Reply get(String url) {
        return send(Http.Request.of("GET", url));
    }

    Shop newShop() {
        Shop shop = new Shop(this, "shop" + shops.size());
        shops.add(shop);
        return shop;
    }

    /** A new merchant with an account at every gateway. The settings, names and values in turn, replace its usual ones. */
    public Shop addShop(Object... settings) {
        Shop shop = newShop();
        Map<String, Object> section = shop.section();
        section.putAll(Json.object(settings));
        reconfigure(whole -> merchants.put(shop.id(), section));
        return shop;
    }

    /** Adds a partner, and returns its key. The settings are names and values in turn. */
    public String addPartner(String id, Object... settings) {
        String key = "key-of-partner-" + id + "-0123456789abcdef";
        Map<String, Object> section = Json.object(settings);
        section.put("api_keys", List.of(key));
        partners.put(id, section);
        reconfigure(whole -> whole.put("partners", partners));
        return key;
    }

    /** Edits the configuration, which is a tree of mutable maps, and has every host take it up. */
    public void reconfigure(Consumer<Map<String, Object>> edit) {
        edit.accept(config);
        writeConfig();
        hosts.forEach(Host::reload);
    }

    /** A merchant's section, to edit within {@link #reconfigure}. */
    @SuppressWarnings("unchecked")
    public Map<String, Object> sectionOf(Shop shop, String... path) {
        Map<String, Object> section = (Map<String, Object>) merchants.get(shop.id());
        for (String key : path) {
            section = (Map<String, Object>) section.get(key);
        }
        return section;
    }

    /** JSON is YAML. */
    private void writeConfig() {
        try {
            Path next = Files.write(Files.createTempFile("wasl", ".yaml"), Json.write(config));
            Files.move(next, configFile, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Host addHost() {
        Host host = Host.start(configFile, Map.of(), clock);
        hosts.add(host);
        return host;
    }

    public void stop(Host host) {
        hosts.remove(host);
        host.close();
    }

    public Host host() {
        return hosts.get(0);
    }

    public String url() {
        return host().localUrl();
    }

    public Core core() {
        return host().installation().core();
    }

    public SettableClock clock() {
        return clock;
    }

    /** In the shops' time zone. */
    public LocalDate today() {
        return LocalDate.ofInstant(clock.instant(), ZoneId.of("Africa/Cairo"));
    }

    public Merchants merchants() {
        return core().environment().merchants().get();
    }

    public DatabaseAddress database() {
        return database;
    }

    public Path configFile() {
        return configFile;
    }

    public Reply post(Host host, String provider, Notice notice) {
        return send(NoticeSender.request(host.localUrl() + "/webhooks/" + provider, notice));
    }

    /** Posts each, expects 200, and lets the work that follows finish. */
    public void postAll(FakeGateway<?> gateway, List<Notice> notices) {
        for (Notice notice : notices) {
            Reply reply = post(host(), gateway.provider(), notice);
            assertThat(reply.status()).as(reply.response().text()).isEqualTo(200);
        }
        settle();
    }

    /** Returns when no job is due or running on any host. One host's job can give another work, so it goes round again. */
    public void settle() {
        awaitIdentityChecks();
        for (int round = 0; round < hosts.size() * 2 - 1; round++) {
            hosts.forEach(host -> host.installation()
                    .core()
                    .outbox()
                    .whenIdle()
                    .orTimeout(60, TimeUnit.SECONDS)
                    .join());
        }
        awaitIdentityChecks();
    }

    private void awaitIdentityChecks() {
        hosts.forEach(host -> Eventually.holds(
                "gateways have said whose keys they have",
                () -> host.installation().identityChecks().isIdle()));
    }

    /** Lets time pass in steps that grow as retries do, running whatever comes due. */
    public void pass(Duration time) {
        Duration left = time;
        for (Duration step = Duration.ofSeconds(1); !left.isZero(); step = step.multipliedBy(2)) {
            Duration taken = Collections.min(List.of(step, left));
            clock.advance(taken);
            left = left.minus(taken);
            settle();
        }
    }

    public void assertVerifies() {
        assertThat(Verifier.verify(core().database()).problems()).isEmpty();
    }

    @Override
    public void close() {
        hosts.forEach(Host::close);
        shops.forEach(Shop::close);
        configFile.toFile().delete();
    }
}
