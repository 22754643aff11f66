package dev.rollscope.lab.cli;

import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.JsonLayout;
import dev.rollscope.lab.match.Lab;
import dev.rollscope.lab.match.LogFolder;
import dev.rollscope.lab.match.MatchResult;
import dev.rollscope.lab.match.MatchSettings;
import dev.rollscope.lab.match.Progress;
import dev.rollscope.lab.match.UdpMatch;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "run",
        abbreviateSynopsis = true,
        description = "Plays one match and writes each peer's log.")
final class RunCommand implements Command {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder for the logs.")
    Path folder = Path.of("");

    @Mixin
    MatchOptions match = new MatchOptions();

    @Mixin
    RecordingOptions recording = new RecordingOptions();

    @Option(names = "--udp", description = "Play in real time over UDP on loopback, with a process for each peer.")
    boolean udp;

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public String name() {
        return "run";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        MatchSettings settings = match.applyTo(MatchSettings.DEFAULT, recording::apply);
        BiConsumer<String, InetSocketAddress> listening = (peer, address) -> terminal.note(
                peer + " is on " + address.getAddress().getHostAddress() + ", port " + address.getPort() + ".");
        LogFolder logs = recording.claim(folder);
        MatchResult result = udp
                ? UdpMatch.record(settings, logs, Progress.NONE, listening)
                : Lab.record(settings, logs, Progress.NONE);
        if (json) {
            JsonLayout.print(RunReport.json(result, folder), terminal);
        } else {
            RunReport.print(result, folder, terminal);
        }
        return ExitCode.OK;
    }
}
