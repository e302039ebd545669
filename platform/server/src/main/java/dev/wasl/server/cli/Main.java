package dev.wasl.server.cli;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.database.DatabaseUnavailable;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jooq.exception.DataAccessException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

@Command(
        name = "wasl",
        description = "A self-hosted service between your app and its payment gateways.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            DemoCommand.class,
            InitCommand.class,
            CheckCommand.class,
            CertifyCommand.class,
            ServeCommand.class,
            VerifyCommand.class,
            ReconcileCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            AfterRestoreCommand.class,
            RotateSecretsCommand.class,
            PluginsCommand.class,
            InspectCommand.class,
            RereadCommand.class,
            InviteCommand.class,
            ResetLoginCommand.class,
            HashPasswordCommand.class
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(Main::onUsageError)
                .setExecutionExceptionHandler(Main::onFailure);
    }

    private static int onUsageError(ParameterException mistake, String[] arguments) {
        CommandLine command = mistake.getCommandLine();
        if (arguments.length == 0) {
            command.usage(command.getErr());
        } else {
            command.getErr()
                    .println("wasl: " + mistake.getMessage() + " (see "
                            + command.getCommandSpec().qualifiedName() + " --help)");
        }
        return command.getCommandSpec().exitCodeOnInvalidInput();
    }

    /** What the user can fix gets one line. Anything else is a defect, and keeps its stack trace. */
    private static int onFailure(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (failure instanceof DataAccessException
                || failure instanceof IOException
                || failure instanceof UncheckedIOException) {
            command.getErr().println("wasl: " + Database.describe(failure));
        } else if (failure instanceof ConfigError || failure instanceof DatabaseUnavailable) {
            command.getErr().println("wasl: " + failure.getMessage());
        } else {
            throw failure;
        }
        return command.getCommandSpec().exitCodeOnExecutionException();
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "wasl " + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
