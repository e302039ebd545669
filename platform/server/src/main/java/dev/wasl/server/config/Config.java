package dev.wasl.server.config;

import dev.wasl.core.merchants.Partner;
import dev.wasl.core.privacy.BodyUpkeep;
import dev.wasl.core.secrets.SecretsKey;
import dev.wasl.spi.Secret;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One reading of the configuration file. Paths are absolute. */
public record Config(
        Listen listen,
        Optional<String> configuredPublicUrl,
        Path dataDir,
        Optional<DatabaseAddress> database,
        Optional<Secret> redisUrl,
        List<Path> pluginDirs,
        Duration firstSweepAfter,
        Duration unmatchedAfter,
        BodyUpkeep.Policy retention,
        Optional<Secret> alertWebhook,
        Optional<Secret> metricsToken,
        List<Network> trustedProxies,
        List<SecretsKey> secretsKeys,
        List<Network> allowedPrivateUrls,
        List<Operator> operators,
        Map<String, Partner> partners,
        Map<String, MerchantConfig> merchants) {

    /**
     * Reads and checks the whole file. Providers' own keys are left to the plugins.
     *
     * @throws ConfigError for a mistake outside every merchant's section; one inside becomes that merchant's fault
     */
    public static Config read(Path file, Map<String, String> environment) {
        Keys keys = Yaml.read(file, environment)
                .only(
                        "listen",
                        "public_url",
                        "data_dir",
                        "database",
                        "redis",
                        "plugin_dirs",
                        "sweep",
                        "unmatched_after",
                        "retention",
                        "alerts",
                        "metrics_token",
                        "trusted_proxies",
                        "secrets_key",
                        "allow_private_urls",
                        "operators",
                        "partners",
                        "merchants");
        Optional<Value> partners = keys.optional("partners");
        // A file with neither is more likely cut short than meant.
        Map<String, MerchantConfig> merchants = partners.isPresent()
                ? keys.optional("merchants", MerchantConfig::readAll).orElse(Map.of())
                : MerchantConfig.readAll(keys.required("merchants"));
        Map<String, Partner> partnersById = partners.map(value -> PartnerConfig.readAll(value, merchants.values()))
                .orElse(Map.of());
        return new Config(
                keys.optional("listen", Listen::read).orElse(new Listen("127.0.0.1", 8080)),
                keys.optional("public_url", Config::readPublicUrl),
                keys.optional("data_dir", Value::path)
                        .orElse(file.toAbsolutePath().resolveSibling("data")),
                keys.optional("database", DatabaseAddress::read),
                keys.optional("redis", Config::readRedisUrl),
                keys.list("plugin_dirs", Value::path),
                keys.nested("sweep", "first_after").map(Value::duration).orElse(Duration.ofMinutes(2)),
                keys.optional("unmatched_after", Value::duration).orElse(Duration.ofMinutes(5)),
                readRetention(keys),
                readAlertWebhook(keys),
                keys.optional("metrics_token", Value::token),
                keys.list("trusted_proxies", Network::read),
                keys.list("secrets_key", Config::readSecretsKey),
                keys.list("allow_private_urls", Network::read),
                keys.optional("operators", value -> Operator.readAll(value, merchants.keySet(), partnersById.keySet()))
                        .orElse(List.of()),
                partnersById,
                merchants);
    }

    /** Where payers and gateways reach Wasl, with no slash at the end. The port is the one bound, which 0 leaves open. */
    public String publicUrl(int boundPort) {
        return configuredPublicUrl.orElseGet(() -> "http://" + new Listen(listen.host(), boundPort));
    }

    private static BodyUpkeep.Policy readRetention(Keys keys) {
        var section = keys.optional("retention").map(value -> value.only("raw_bodies", "compress_after"));
        Optional<Value> compress = section.flatMap(each -> each.optional("compress_after"));
        return new BodyUpkeep.Policy(
                compress.isEmpty()
                        ? Optional.of(Duration.ofDays(1))
                        : compress.filter(value -> !value.text().equals("never"))
                                .map(Value::duration),
                section.flatMap(each -> each.optional("raw_bodies"))
                        .filter(value -> !value.text().equals("keep"))
                        .map(Value::duration));
    }

    /** A chat service's webhook URL is its credential. */
    static Optional<Secret> readAlertWebhook(Keys keys) {
        return keys.nested("alerts", "webhook")
                .map(value -> new Secret(value.url().toString()));
    }

    private static String readPublicUrl(Value value) {
        URI url = value.url();
        if (url.getRawQuery() != null) {
            throw value.error("must have no query");
        }
        return url.toString().replaceAll("/+$", "");
    }

    private static SecretsKey readSecretsKey(Value value) {
        return new SecretsKey(Base64.getDecoder()
                .decode(value.matching(
                        "[A-Za-z0-9+/]{43}=?", "must be 32 bytes in base64; `openssl rand -base64 32` makes them")));
    }

    private static Secret readRedisUrl(Value value) {
        String url = value.matching("rediss?://\\S+", "must be a URL such as redis://127.0.0.1:6379");
        return new Secret(url.matches("rediss?://[^/]*:\\d+(/.*)?") ? url : url.replaceFirst("//[^/]*", "$0:6379"));
    }
}
