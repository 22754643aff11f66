package dev.rollscope.plugins.lab.cli;

import static java.util.Objects.requireNonNull;

import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@CommandLine.Command(
        description = "Plays matches on the built-in netcode, to record, break and measure.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {LabRunCommand.class, LabSoakCommand.class, LabCompareCommand.class, LabDriveCommand.class})
public final class LabCommand implements Command {
    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public String name() {
        return "lab";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        CommandLine.ParseResult chosen =
                requireNonNull(spec).commandLine().getParseResult().subcommand();
        if (chosen == null) {
            throw new UserException(
                    "Say what the lab should do: run, soak, compare or drive. See `rollscope lab --help`.");
        }
        return ((Command) chosen.commandSpec().userObject()).run(workbench, terminal);
    }
}
