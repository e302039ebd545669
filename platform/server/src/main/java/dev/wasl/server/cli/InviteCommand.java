package dev.wasl.server.cli;

import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.operators.Team;
import dev.wasl.core.support.EnumNames;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.config.Operator;
import dev.wasl.server.host.Installation;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "invite",
        description =
                "Print a one-time link that adds an operator to the console, for all merchants unless one or a partner is named.")
final class InviteCommand extends ConfiguredCommand implements Runnable {
    static final Activity.Actor COMMAND_LINE = new Activity.Actor("command:wasl", "", null);

    @Parameters(paramLabel = "NAME", description = "Whom it is for.")
    private String name = "";

    @Option(names = "--role", required = true, description = "viewer, support, accountant or admin.")
    private String role = "";

    @Option(names = "--merchant", paramLabel = "ID", description = "For this merchant alone.")
    private @Nullable String merchant;

    @Option(names = "--partner", paramLabel = "ID", description = "For all of this partner's merchants.")
    private @Nullable String partner;

    @Override
    public void run() {
        EnumNames.parse(Operator.Role.class, "--role", role);
        try (Installation installation = Installation.of(config(), Clock.systemUTC())) {
            Team team = team(installation.deployment().merchants());
            out().println(installation
                    .core()
                    .invitations()
                    .invite(team, role, name, null, COMMAND_LINE)
                    .url());
        }
    }

    private Team team(Merchants merchants) {
        if (merchant != null && partner != null) {
            throw new ConfigError("give --merchant or --partner, not both");
        } else if (merchant != null) {
            return merchants
                    .merchant(merchant)
                    .map(found -> new Team(found.id()))
                    .orElseThrow(() -> new ConfigError("there is no merchant " + merchant));
        } else if (partner != null) {
            return merchants
                    .partner(partner)
                    .map(found -> Team.ofPartner(found.id()))
                    .orElseThrow(() -> new ConfigError("there is no partner " + partner));
        }
        return Team.ALL_MERCHANTS;
    }
}
