package dev.wasl.server.cli;

import dev.wasl.core.Core;
import dev.wasl.core.database.Database;
import dev.wasl.core.secrets.Encryption;
import dev.wasl.core.secrets.KeyRotation;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.database.Connections;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "rotate-secrets",
        description =
                "Encrypt every stored secret with the first secrets_key. Exit 0 only if no other key is still needed.")
final class RotateSecretsCommand extends ConfiguredCommand implements Callable<Integer> {
    private static final int MAX_LISTED = 20;

    @Override
    public Integer call() {
        Config config = config();
        if (config.secretsKeys().isEmpty()) {
            throw new ConfigError(configFile() + " has no secrets_key");
        }
        KeyRotation.Result result;
        try (Connections connections = Connections.openMigrated(config)) {

            result = new KeyRotation(new Database(connections.pool()), new Encryption(config.secretsKeys()))
                    .run(Core.ENCRYPTED_COLUMNS);
        }
        out().println("Secrets encrypted anew: " + result.rotated());
        if (result.unreadable().isEmpty()) {
            out().println("Every stored secret now needs only the first secrets_key.");
        } else {
            out().println("Secrets that no listed secrets_key opens, left as they were: "
                    + result.unreadable().size());
            result.unreadable().stream().limit(MAX_LISTED).forEach(owner -> out().println("  " + owner));
        }
        out().flush();
        return result.unreadable().isEmpty() ? 0 : 1;
    }
}
