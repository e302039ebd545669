package dev.wasl.server.cli;

import dev.wasl.core.Core;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.operators.Member;
import dev.wasl.core.operators.Team;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.config.Operator;
import dev.wasl.server.host.Installation;
import java.time.Clock;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "reset-login", description = "Let an operator who lost their password or phone back into the console.")
final class ResetLoginCommand extends ConfiguredCommand implements Runnable {
    @Parameters(paramLabel = "NAME", description = "The name that they log in with.")
    private String name = "";

    @Override
    public void run() {
        Config config = config();
        try (Installation installation = Installation.of(config, Clock.systemUTC())) {
            Core core = installation.core();
            out().println(config.operators().stream()
                    .filter(operator -> operator.name().equals(name))
                    .findFirst()
                    .map(operator -> turnSecondFactorOff(core, operator))
                    .orElseGet(() -> resetLink(core)));
        }
    }

    private String turnSecondFactorOff(Core core, Operator operator) {
        if (core.secondFactors().turnOff(operator.id())) {
            core.activity()
                    .record(
                            operator.teams().stream().map(Team::id).toList(),
                            InviteCommand.COMMAND_LINE,
                            Activity.Action.SECOND_FACTOR_OFF,
                            name,
                            "",
                            List.of());
        }
        return name + " now has no second factor. To change their password, edit password_hash in " + configFile()
                + ".";
    }

    private String resetLink(Core core) {
        Member member =
                core.members().named(name).orElseThrow(() -> new ConfigError("there is no operator named " + name));
        return core.invitations()
                .reset(member, null, InviteCommand.COMMAND_LINE)
                .url()
                .toString();
    }
}
