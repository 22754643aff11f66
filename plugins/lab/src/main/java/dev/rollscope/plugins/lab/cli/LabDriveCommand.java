package dev.rollscope.plugins.lab.cli;

import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.plugins.lab.match.LabReplayDriver;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import picocli.CommandLine;

@CommandLine.Command(
        name = "drive",
        description = "Is the lab's game for `rollscope replay`: carries out the script in ROLLSCOPE_SCRIPT.")
final class LabDriveCommand implements Command {
    @Override
    public String name() {
        return "drive";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        LabReplayDriver.main();
        throw new UserException(
                "ROLLSCOPE_SCRIPT is not set. Let a replay start this, as in `rollscope replay LOGS -- rollscope lab drive`.");
    }
}
