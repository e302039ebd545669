package dev.wasl.server.cli;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.Pins;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.onboarding.MerchantStore;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.core.schema.Tables;
import dev.wasl.core.secrets.Encryption;
import dev.wasl.server.certify.Certification;
import dev.wasl.server.certify.Terminal;
import dev.wasl.server.certify.TestPurchase;
import dev.wasl.server.client.AddressGuard;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.config.Listen;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.config.ProviderAccount;
import dev.wasl.server.config.StoredConfig;
import dev.wasl.server.database.Connections;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.server.plugin.Registry;
import dev.wasl.server.web.WebServer;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.SavedCards;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.YearMonth;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "certify",
        description = "Try a plugin against its gateway with a test merchant's keys, and record the traffic.",
        footer =
                "%nIt listens in the place of `wasl serve`, to get the gateway's notices, and writes nothing to the database.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Every step that applies held.",
            "1:Something differs, or the run could not start.",
            "3:Nothing differs, but a step was not tried."
        })
final class CertifyCommand extends ConfiguredCommand implements Callable<Integer>, Terminal {
    private static final Duration MAX_GATEWAY_TIMEOUT = Duration.ofMinutes(1);
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(3);

    @Option(names = "--merchant", required = true, paramLabel = "M", description = "A merchant with mode: test.")
    private String merchantId = "";

    @Option(names = "--provider", required = true, paramLabel = "P", description = "One of its accounts.")
    private String provider = "";

    @Option(names = "--currency", paramLabel = "CODE", description = "Default: USD, or else one that the plugin takes.")
    private @Nullable Currency currency;

    @Option(names = "--amount", paramLabel = "DECIMAL", description = "In major units. Default: about 150.25.")
    private @Nullable BigDecimal amount;

    @Option(names = "--method", paramLabel = "NAME", description = "A payment method. Default: the plugin's.")
    private @Nullable String method;

    @Option(names = "--token", paramLabel = "TOKEN", description = "For a bank link: one of the bank's test tokens.")
    private @Nullable String token;

    @Option(names = "--expires", paramLabel = "YYYY-MM", description = "That token's last month.")
    private @Nullable YearMonth expires;

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "How long to wait for you at each step (default: 300). The gateway gets a minute at most.")
    private int waitSeconds = 300;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "Listen here, beside a running host, and not on its port.")
    private @Nullable Integer port;

    @Option(
            names = "--public-url",
            paramLabel = "URL",
            description =
                    "Where the gateway reaches this command. Default: the file's public_url, unless --port is given.")
    private @Nullable String publicUrl;

    @Option(names = "--out", paramLabel = "FILE", description = "The recording (default: certify-PROVIDER-TIME.json).")
    private @Nullable Path out;

    @Override
    public Integer call() throws IOException {
        Clock clock = Clock.systemUTC();
        Certification.Options options = options(clock);
        Config config = config();
        MerchantConfig merchant = testMerchant(config);
        ProviderAccount configured = merchant.providers().get(provider);
        if (configured == null) {
            throw new ConfigError(merchant.id() + " has no usable account at " + provider + ", only at "
                    + merchant.providers().keySet() + "; `wasl check` shows any mistakes");
        }
        try (Plugins plugins = PluginsCommand.loadQuietly(config.pluginDirs());
                WebServer web = listen(config, configured)) {
            Registry.Entry plugin = plugins.registry().providers().get(configured.plugin());
            if (plugin == null) {
                throw new ConfigError("there is no " + configured.plugin() + " plugin; `wasl plugins` lists them");
            }
            String usual = port == null && !configured.simulate() ? config.publicUrl(web.port()) : web.localUrl();
            PublicUrls urls =
                    new PublicUrls(requireNonNullElse(publicUrl, usual).replaceAll("/+$", ""));
            // A simulator calls nothing but this command, on loopback.
            AddressGuard guard = merchant.location().isStored() && !configured.simulate()
                    ? new AddressGuard(config.allowedPrivateUrls())
                    : null;
            return switch (new Certification(options, this, clock)
                    .run(AccountSettings.read(merchant, configured, plugin, urls.base()), web, urls, guard)) {
                case HELD -> 0;
                case DIFFERS -> 1;
                case NOT_TRIED -> 3;
            };
        }
    }

    private Certification.Options options(Clock clock) {
        require(
                token == null || (!token.isBlank() && token.length() <= SavedCards.Card.MAX_TOKEN_LENGTH),
                "--token must be one of the gateway's tokens");
        require(waitSeconds > 0, "--wait must be above zero");
        require(amount == null || amount.signum() > 0, "--amount must be above zero");
        require(port == null || (port >= 0 && port <= 65_535), "--port must be from 0 to 65535");
        require(
                publicUrl == null || publicUrl.matches("https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?"),
                "--public-url must be an http or https URL with no query");
        Path file = requireNonNullElse(
                out,
                Path.of("certify-" + provider + "-" + clock.instant().toString().replaceAll("[-:]|\\.\\d+", "")
                        + ".json"));
        if (Files.exists(file) || !Files.isWritable(file.toAbsolutePath().resolveSibling(""))) {
            throw new ConfigError(file + " must be a new file in a folder that can be written; --out names another");
        }
        Duration wait = Duration.ofSeconds(waitSeconds);
        return new Certification.Options(
                new TestPurchase(currency, amount, method),
                wait,
                Collections.min(List.of(wait, MAX_GATEWAY_TIMEOUT)),
                POLL_INTERVAL,
                file,
                token == null ? null : new SavedCards.Card(new Secret(token), null, null, expires));
    }

    private void require(boolean valid, String message) {
        if (!valid) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }

    private MerchantConfig testMerchant(Config config) {
        try (Connections connections = Connections.openExisting(config).orElse(null)) {
            return testMerchant(config, Optional.ofNullable(connections).map(open -> new Database(open.pool())));
        }
    }

    /** @param database empty if none has been made yet. One that cannot be reached stops the run */
    private MerchantConfig testMerchant(Config config, Optional<Database> database) {
        MerchantConfig merchant = database.flatMap(found -> storedMerchant(config, found))
                .orElse(config.merchants().get(merchantId));
        if (merchant == null) {
            throw new ConfigError("there is no merchant " + merchantId + " in the database, and the file has only "
                    + config.merchants().keySet());
        }
        // With a mistake in the section as a whole, its mode may not have been read.
        merchant.faults().stream()
                .filter(fault -> fault.part().equals(merchant.location().path()))
                .findFirst()
                .ifPresent(fault -> {
                    throw new ConfigError(fault.message());
                });
        // Editing a live merchant's mode leaves its keys live.
        boolean wasLive = database.flatMap(found -> found.read(Pins::read).isLive(merchantId))
                .orElse(false);
        if (merchant.live() || wasLive) {
            throw new ConfigError(
                    merchantId
                            + " is a live merchant, and this command pays and refunds; give it a merchant with mode: test and test keys");
        }
        return merchant;
    }

    private Optional<MerchantConfig> storedMerchant(Config config, Database database) {
        if (!database.read(sql -> Database.exists(sql, Tables.STORED_MERCHANTS))) {
            return Optional.empty();
        }
        Optional<StoredMerchant> stored =
                new MerchantStore(database, new Encryption(config.secretsKeys())).find(merchantId);
        stored.map(StoredMerchant::unreadable).ifPresent(reason -> {
            throw new ConfigError(reason);
        });
        return stored.map(StoredConfig::read);
    }

    /** A simulated gateway lives in this process, and a bank link gets no notices, so any free port will do for those. */
    private WebServer listen(Config config, ProviderAccount account) {
        Listen usual = account.simulate() || token != null ? new Listen("127.0.0.1", 0) : config.listen();
        try {
            return new WebServer(port == null ? usual : new Listen(usual.host(), port));
        } catch (ConfigError e) {
            throw new ConfigError(
                    e.getMessage()
                            + ". This command takes the gateway's notices itself: stop `wasl serve` while it runs, or give it its own --port and --public-url");
        }
    }

    @Override
    public void say(String line) {
        out().printf("%s%n", line).flush();
    }

    @Override
    public boolean wantsToSkip() {
        try {
            int typed = System.in.available();
            return typed > 0 && System.in.readNBytes(typed).length > 0;
        } catch (IOException noInput) {
            return false;
        }
    }
}
