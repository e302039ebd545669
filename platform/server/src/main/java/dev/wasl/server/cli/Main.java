package dev.wasl.server.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.database.DatabaseUnavailable;
import dev.wasl.spi.InvalidField;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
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
        scope = ScopeType.INHERIT)
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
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
            HashPasswordCommand.class);

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(commandLine(arguments).execute(arguments));
    }

    static CommandLine commandLine(String... arguments) {
        CommandLine wasl = new CommandLine(new Main());
        commandsFor(arguments.length == 0 ? "" : arguments[0]).forEach(wasl::addSubcommand);
        return wasl.setExpandAtFiles(false)
                .setParameterExceptionHandler(Main::onUsageError)
                .setExecutionExceptionHandler(Main::onFailure);
    }

    /** Reading every command's options takes longer than a short command does, so only help and mistakes get all. */
    private static List<Class<?>> commandsFor(String firstArgument) {
        if (firstArgument.equals("--version")) {
            return List.of();
        }
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> requireNonNull(command.getAnnotation(Command.class))
                        .name()
                        .equals(firstArgument))
                .toList();
        return named.isEmpty() ? COMMANDS : named;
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
        } else if (failure instanceof ConfigError
                || failure instanceof InvalidField
                || failure instanceof DatabaseUnavailable) {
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
