package dev.wasl.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.server.console.Passwords;
import dev.wasl.spi.InvalidField;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The password is never an argument, which other users and the shell's history could read. */
@Command(
        name = "hash-password",
        description =
                "Print the password_hash for an operator. Reads the password from the terminal or standard input.")
final class HashPasswordCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        spec.commandLine().getOut().println(Passwords.hash(read()));
        return 0;
    }

    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on 17, and again from 25.
    private static String read() throws IOException {
        Console terminal = System.console();
        if (terminal == null) {
            return requireNonNullElse(new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine(), "");
        }
        char[] password = requireNonNullElse(terminal.readPassword("Password: "), new char[0]);
        if (!Arrays.equals(password, terminal.readPassword("Again: "))) {
            throw new InvalidField("the password", "was not the same both times");
        }
        return new String(password);
    }
}
