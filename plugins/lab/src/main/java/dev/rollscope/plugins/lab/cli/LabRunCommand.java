package dev.rollscope.plugins.lab.cli;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.cli.TerminalTable;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.lab.match.LabLogFolder;
import dev.rollscope.plugins.lab.match.LabMatchResult;
import dev.rollscope.plugins.lab.match.LabMatchRunner;
import dev.rollscope.plugins.lab.match.LabPeerResult;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.UdpMatchRunner;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
        LabMatchSettings settings = LabMatchSettings.DEFAULT.withUserChanges(changes -> {
            match.apply(changes);
            recording.apply(changes);
        });
        BiConsumer<String, InetSocketAddress> listening = (peer, address) -> terminal.note(
                peer + " is on " + address.getAddress().getHostAddress() + ", port " + address.getPort() + ".");
        LabLogFolder logs = recording.claim(folder);
        LabMatchResult result = udp
                ? UdpMatchRunner.record(settings, logs, LabProgressListener.NONE, listening)
                : LabMatchRunner.record(settings, logs, LabProgressListener.NONE);
        if (json) {
            JsonPrettyPrinter.print(json(result), terminal);
        } else {
            print(result, terminal);
        }
        return ExitCode.OK;
    }

    private void print(LabMatchResult result, Terminal terminal) {
        LabMatchSettings settings = result.settings();
        long[] score = result.server().teamKills();
        terminal.line("Played " + MessagePhrases.count(settings.frames(), "frame") + " with " + settings.players()
                + " players on the " + settings.network().name() + " network, seed " + settings.seed()
                + ". The score is " + score[0] + " to " + score[1] + ".");
        settings.plantedFault().ifPresent(planted -> {
            terminal.line("Fault: " + planted.fault().id() + " on " + planted.peer() + " from frame "
                    + planted.fromFrame() + ". " + planted.fault().description() + ".");
            OptionalInt effect = result.effectFrame();
            terminal.line(
                    effect.isPresent()
                            ? "It first took effect on frame " + effect.getAsInt() + "."
                            : "It never took effect. Try a longer match, an earlier frame or a slower network.");
        });
        switch (result.outcome()) {
            case IN_SYNC -> terminal.line(Terminal.Tone.GOOD, "In sync: every peer ended with the same snapshots.");
            case DESYNC ->
                terminal.line(
                        Terminal.Tone.BAD, desync(result.desyncFrame(), result.desyncedPeers()) + " " + caught(result));
            case UNFINISHED -> terminal.line(Terminal.Tone.UNSURE, "Unfinished: some client never got to the end.");
        }
        terminal.line("");
        TerminalTable table = new TerminalTable(List.of(
                "Peer",
                "Passes",
                "Rollbacks",
                "Late inputs",
                "Reconnects",
                "Bytes sent",
                "Largest packet",
                "Malformed",
                "Stray"));
        for (LabPeerResult peer : result.peers()) {
            LongStream figures = LongStream.of(
                    peer.count(Count.PASSES),
                    peer.count(Count.ROLLBACKS),
                    peer.count(Count.LATE_INPUTS),
                    peer.count(Count.RECONNECTS),
                    peer.count(Count.WIFI_BYTES_SENT) + peer.count(Count.MOBILE_BYTES_SENT),
                    peer.count(Count.LARGEST_PACKET),
                    peer.count(Count.MALFORMED),
                    peer.count(Count.STRAY));
            table.add(Stream.concat(Stream.of(peer.name()), figures.mapToObj(NumberFormatter::whole))
                    .toList());
        }
        table.print(terminal);
        terminal.line("");
        terminal.line("The logs are in " + folder + ", with " + times(settings) + " times.");
    }

    static String desync(OptionalInt frame, List<String> odd) {
        return frame.isEmpty()
                ? "Desync: the kept snapshots differ."
                : "Desync at frame " + frame.getAsInt() + ": " + MessagePhrases.list(odd)
                        + " diverged from the server.";
    }

    private static String caught(LabMatchResult result) {
        OptionalInt frame = result.serverDetectedFrame();
        return "The server's hash check "
                + (frame.isPresent() ? "caught it at frame " + frame.getAsInt() : "never caught it") + ".";
    }

    private static String times(LabMatchSettings settings) {
        return settings.log().measured() ? "measured" : "modelled";
    }

    private Value json(LabMatchResult result) {
        LabMatchSettings settings = result.settings();
        Optional<Value> fault = settings.plantedFault()
                .map(planted -> new JsonObjectBuilder()
                        .text("id", planted.fault().id())
                        .text("peer", planted.peer())
                        .whole("fromFrame", planted.fromFrame())
                        .whole("effectFrame", boxed(result.effectFrame()))
                        .build());
        return new JsonObjectBuilder()
                .text("outcome", result.outcome().id())
                .whole("frame", boxed(result.desyncFrame()))
                .whole("caughtFrame", boxed(result.serverDetectedFrame()))
                .texts("odd", result.desyncedPeers())
                .value("fault", fault.orElse(null))
                .whole("seed", settings.seed())
                .text("times", times(settings))
                .text("path", folder.toString())
                .value("peers", JsonObjectBuilder.list(result.peers(), LabRunCommand::counts))
                .build();
    }

    static @Nullable Integer boxed(OptionalInt frame) {
        return frame.isPresent() ? frame.getAsInt() : null;
    }

    private static Value counts(LabPeerResult peer) {
        JsonObjectBuilder counts = new JsonObjectBuilder().text("peer", peer.name());
        for (Count count : Count.values()) {
            String key = Pattern.compile("_(.)")
                    .matcher(count.name().toLowerCase(Locale.ROOT))
                    .replaceAll(part -> part.group(1).toUpperCase(Locale.ROOT));
            counts.whole(key, peer.count(count));
        }
        return counts.build();
    }
}
