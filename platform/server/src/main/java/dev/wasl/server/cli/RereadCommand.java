package dev.wasl.server.cli;

import dev.wasl.core.Core;
import dev.wasl.core.cases.CaseView;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.notices.Rereader;
import dev.wasl.core.support.Caller;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.host.Installation;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "reread",
        description = "Read unreadable notices again, after a plugin's update. Exit 1 if any still is.")
final class RereadCommand extends ConfiguredCommand implements Callable<Integer> {

    @Option(names = "--provider", paramLabel = "ID", required = true, description = "Whose notices to read.")
    private String provider = "";

    @Option(names = "--merchant", paramLabel = "ID", description = "Only this merchant's.")
    private @Nullable String merchant;

    @Override
    public Integer call() {
        PrintWriter out = out();
        try (Installation installation = Installation.of(config(), Clock.systemUTC())) {
            List<GatewayAccount<?>> accounts = installation.deployment().merchants().accountsOf(provider).stream()
                    .filter(account -> merchant == null || account.merchant().equals(merchant))
                    .toList();
            if (accounts.isEmpty()) {
                throw new ConfigError((merchant == null ? "there is" : merchant + " has") + " no " + provider
                        + " account with a working plugin");
            }
            int exit = 0;
            for (GatewayAccount<?> account : accounts) {
                Rereader.Summary summary = reread(installation.core(), account);
                out.println(account + ": " + summary.read() + " read, " + summary.unreadable() + " still unreadable");
                summary.problems().forEach((notice, problem) -> out.println("  " + notice + ": " + problem));
                exit = summary.problems().isEmpty() ? exit : 1;
            }
            out.flush();
            return exit;
        }
    }

    /** The case's own retry comes first, so that a host finishes the work if this command is cut short. */
    private static Rereader.Summary reread(Core core, GatewayAccount<?> account) {
        core.cases()
                .openAbout(account.merchant(), Case.Kind.UNREADABLE_NOTICE, Integer.toString(account.id()))
                .map(CaseView::id)
                .ifPresent(supportCase -> Batcher.await(core.cases()
                        .resolve(
                                account.merchant(),
                                new CaseId(supportCase),
                                "retry",
                                "wasl reread",
                                null,
                                Caller.WASL)));
        return core.rereader().reread(account);
    }
}
