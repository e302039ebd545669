package dev.wasl.server.cli;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.server.client.PooledHttp;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.config.Fault;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.server.plugin.Registry;
import dev.wasl.server.webhook.Capture;
import dev.wasl.server.webhook.Inspection;
import dev.wasl.spi.Malformed;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "inspect",
        description =
                "Show what a captured notice signed, each account's verdict, and its facts. Exit 0 only if it is verified and read.")
final class InspectCommand extends ConfiguredCommand implements Callable<Integer> {
    private static final Path STANDARD_INPUT = Path.of("-");
    private static final int MAX_INPUT = 2 << 20;

    @Parameters(arity = "0..1", paramLabel = "REQUEST", description = "A raw HTTP request (default: standard input).")
    private @Nullable Path request;

    @Option(
            names = "--body",
            paramLabel = "FILE",
            description = "A body alone, in place of a request; - reads standard input.")
    private @Nullable Path body;

    @Option(
            names = {"-H", "--header"},
            paramLabel = "'NAME: VALUE'",
            description = "Adds or replaces a header.")
    private List<String> headers = new ArrayList<>();

    @Option(names = "--query", paramLabel = "QUERY", description = "The query, still encoded.")
    private @Nullable String query;

    @Option(names = "--provider", paramLabel = "ID", description = "Default: the one in the request's path.")
    private @Nullable String provider;

    @Option(names = "--merchant", paramLabel = "ID", description = "Try only this merchant's account.")
    private @Nullable String merchant;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            converter = Time.class,
            description = "When it arrived, in RFC 3339 or Unix seconds (default: now).")
    private @Nullable Instant at;

    static final class Time implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            try {
                return text.matches("\\d{1,11}") ? Instant.ofEpochSecond(Long.parseLong(text)) : Instant.parse(text);
            } catch (DateTimeException e) {
                throw new TypeConversionException("it must be Unix seconds or a time such as 2027-01-31T09:30:00Z");
            }
        }
    }

    @Override
    public Integer call() {
        Capture capture = capture();
        String id = Optional.ofNullable(provider)
                .or(capture::provider)
                .orElseThrow(() -> usageError("name the gateway with --provider"));
        Optional<Config> settings = configIfAny();
        PrintWriter out = out();
        try (Plugins plugins = PluginsCommand.loadQuietly(
                        settings.map(Config::pluginDirs).orElse(List.of()));
                PooledHttp http = new PooledHttp(PooledHttp.GATEWAY_TIMEOUT)) {
            Registry.Entry plugin = plugins.registry().providers().get(id);
            if (plugin == null) {
                throw usageError("no plugin is loaded for " + id + "; `wasl plugins` lists them");
            }
            if (!plugin.provider().sendsNotices()) {
                throw usageError(id + " sends no notices");
            }
            Optional<String> only = Optional.ofNullable(merchant).or(capture::merchant);
            List<AccountSettings<?>> accounts =
                    settings.map(read -> accountsOf(read, plugin, only)).orElse(List.of());
            if (accounts.isEmpty() && only.isPresent() && settings.isPresent()) {
                throw usageError(only.get() + " has no " + id + " account in " + configFile()
                        + ", and stored merchants cannot be inspected; name another with --merchant");
            }
            Instant receivedAt = requireNonNullElse(at, Clock.systemUTC().instant());
            return new Inspection(plugin.provider(), accounts, receivedAt, http, out::println).run(capture) ? 0 : 1;
        } finally {
            out.flush();
        }
    }

    private Capture capture() {
        if (request != null && body != null) {
            throw usageError("give a request or --body, not both");
        }
        try {
            Capture capture;
            if (body != null || (request == null && query != null)) {
                capture = Capture.ofBody(body == null ? new byte[0] : read(body));
            } else {
                capture = Capture.ofRequest(read(requireNonNullElse(request, STANDARD_INPUT)));
            }
            return (query == null ? capture : capture.withQuery(query)).withHeaders(headers);
        } catch (Malformed e) {
            throw usageError(String.valueOf(e.getMessage()));
        }
    }

    private byte[] read(Path file) {
        try (InputStream in = file.equals(STANDARD_INPUT) ? System.in : Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_INPUT + 1);
            if (bytes.length > MAX_INPUT) {
                throw usageError(file + " is over 2 MiB, and no notice is");
            }
            return bytes;
        } catch (IOException e) {
            throw usageError(file + (Files.notExists(file) ? " does not exist" : " cannot be read"));
        }
    }

    private ParameterException usageError(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    private static List<AccountSettings<?>> accountsOf(Config config, Registry.Entry plugin, Optional<String> only) {
        String publicUrl = config.publicUrl(config.listen().port());
        List<AccountSettings<?>> accounts = new ArrayList<>();
        for (MerchantConfig merchant : config.merchants().values()) {
            if (only.map(merchant.id()::equals).orElse(true)) {
                if (merchant.providerIds().contains(plugin.id())
                        && !merchant.providers().containsKey(plugin.id())) {
                    throw new ConfigError(
                            merchant.faults().stream().map(Fault::message).collect(Collectors.joining("; ")));
                }
                merchant.providers().values().stream()
                        .filter(account -> account.plugin().equals(plugin.id()))
                        .forEach(account -> accounts.add(AccountSettings.read(merchant, account, plugin, publicUrl)));
            }
        }
        return accounts;
    }
}
