package dev.rollscope.plugins.lab.cli;

import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.plugins.lab.match.LabLogFolder;
import dev.rollscope.plugins.lab.match.LabMatchResult;
import dev.rollscope.plugins.lab.match.LabMatchRunner;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.plugins.lab.match.udp.UdpMatchRunner;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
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
final class LabRunCommand implements Command {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder for the logs.")
    Path folder = Path.of("");

    @Mixin
    LabMatchOptions match = new LabMatchOptions();

    @Mixin
    LabRecordingOptions recording = new LabRecordingOptions();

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
        LabLogFolder logs = recording.claim(folder);
        LabMatchResult result = udp
                ? UdpMatchRunner.record(settings, logs, LabProgressListener.NONE, listening)
                : LabMatchRunner.record(settings, logs, LabProgressListener.NONE);
        if (json) {
            JsonPrettyPrinter.print(LabRunReport.json(result, folder), terminal);
        } else {
            LabRunReport.print(result, folder, terminal);
        }
        return ExitCode.OK;
    }
}
