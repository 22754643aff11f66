package dev.rollscope.plugins.lab.cli;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.lab.match.LabLogFolder;
import dev.rollscope.plugins.lab.match.LabMatchResult;
import dev.rollscope.plugins.lab.match.LabMatchResult.Outcome;
import dev.rollscope.plugins.lab.match.LabMatchRunner;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "soak",
        abbreviateSynopsis = true,
        description =
                "Plays many matches on consecutive seeds, keeps the logs of those that desync, and exits as diff does.")
final class LabSoakCommand implements Command {
    private static final int MAX_MATCHES = 1_000_000;
    private static final int THREE_MINUTES = 3600;
    private static final long NOTE_NANOS = 10_000_000_000L;

    /** A summary of one match, since a million whole results would not fit in memory. */
    private record Played(long seed, Outcome outcome, OptionalInt desyncFrame, List<String> desyncedPeers) {}

    private final LongAdder passes = new LongAdder();
    private final LongAdder rollbacks = new LongAdder();
    private final LongAdder reconnects = new LongAdder();
    private final LongAccumulator largestPacket = new LongAccumulator(Math::max, 0);

    @Option(names = "--matches", required = true, paramLabel = "N", description = "How many to play.")
    int matches;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "Where each kept match gets a folder. Default: soak.")
    Path folder = Path.of("soak");

    @Option(names = "--keep-all", description = "Keep the logs of the matches that stay in sync too.")
    boolean keepAll;

    @Mixin
    LabMatchOptions match = new LabMatchOptions();

    @Mixin
    LabRecordingOptions recording = new LabRecordingOptions();

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public String name() {
        return "soak";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        LabMatchSettings settings = LabMatchSettings.DEFAULT.withUserChanges(changes -> {
            changes.frames = THREE_MINUTES;
            match.apply(changes);
            recording.apply(changes);
            NetcodeSettings.checkRange("The number of matches", matches, 1, MAX_MATCHES);
        });
        checkFolders(settings);
        long began = System.nanoTime();
        List<Played> all = playAll(settings, terminal);
        double seconds = (System.nanoTime() - began) / 1e9;
        List<Played> failures =
                all.stream().filter(played -> played.outcome != Outcome.IN_SYNC).toList();
        // The same seed gives the same match, so only those that are kept are played again with logs.
        for (Played played : keepAll ? all : failures) {
            LabMatchSettings again = settings.with(changes -> changes.seed = played.seed);
            LabMatchRunner.record(again, recording.claim(folderOf(played.seed)), LabProgressListener.NONE);
            if (!json && played.outcome != Outcome.IN_SYNC) {
                terminal.line(folderOf(played.seed) + ": " + describe(played));
                terminal.flush();
            }
        }
        long desyncs = failures.stream()
                .filter(played -> played.outcome == Outcome.DESYNC)
                .count();
        if (json) {
            JsonPrettyPrinter.print(json(failures, seconds), terminal);
        } else {
            print(desyncs, failures.size() - desyncs, seconds, terminal);
        }
        return desyncs > 0 ? ExitCode.DESYNC : failures.isEmpty() ? ExitCode.OK : ExitCode.INCONCLUSIVE;
    }

    /** On every core, without logs. */
    private List<Played> playAll(LabMatchSettings settings, Terminal terminal) {
        AtomicLong done = new AtomicLong();
        AtomicLong noteDue = new AtomicLong(System.nanoTime() + NOTE_NANOS);
        return IntStream.range(0, matches)
                .parallel()
                .mapToObj(index -> {
                    Played played = play(settings.with(changes -> changes.seed += index));
                    long count = done.incrementAndGet();
                    long due = noteDue.get();
                    if (System.nanoTime() > due && noteDue.compareAndSet(due, System.nanoTime() + NOTE_NANOS)) {
                        terminal.note("Played " + NumberFormatter.whole(count) + " of " + NumberFormatter.whole(matches)
                                + "...");
                    }
                    return played;
                })
                .toList();
    }

    private Played play(LabMatchSettings settings) {
        LabMatchResult result = LabMatchRunner.play(settings, LabProgressListener.NONE);
        passes.add(result.sumOverClients(Count.PASSES) + result.server().count(Count.PASSES));
        rollbacks.add(result.sumOverClients(Count.ROLLBACKS));
        reconnects.add(result.sumOverClients(Count.RECONNECTS));
        largestPacket.accumulate(result.largest(Count.LARGEST_PACKET));
        return new Played(settings.seed(), result.outcome(), result.desyncFrame(), result.desyncedPeers());
    }

    /** Checked before playing, so that hours of matches do not end in a refusal to write. */
    private void checkFolders(LabMatchSettings settings) throws UserException {
        LabLogFolder.checkIsFolder(folder);
        for (int index = 0; index < matches; index++) {
            if (Files.exists(folderOf(settings.seed() + index))) {
                recording.claim(folderOf(settings.seed() + index));
            }
        }
    }

    private Path folderOf(long seed) {
        return folder.resolve(String.format(Locale.ROOT, "seed-%04d", seed));
    }

    private static String describe(Played played) {
        return played.outcome() == Outcome.DESYNC
                ? LabRunCommand.desync(played.desyncFrame(), played.desyncedPeers())
                : "Some client never got to the end.";
    }

    private void print(long desyncs, long unfinished, double seconds, Terminal terminal) {
        long inSync = matches - desyncs - unfinished;
        terminal.line(
                inSync == matches ? Terminal.Tone.GOOD : Terminal.Tone.BAD,
                NumberFormatter.whole(inSync) + " of " + NumberFormatter.whole(matches)
                        + " matches ended with equal snapshots on every peer; " + NumberFormatter.whole(desyncs)
                        + " desynced and " + NumberFormatter.whole(unfinished) + " did not finish.");
        terminal.line(MessagePhrases.count(passes.sum(), "pass") + ", "
                + MessagePhrases.count(rollbacks.sum(), "rollback") + " and "
                + MessagePhrases.count(reconnects.sum(), "reconnect") + " in " + NumberFormatter.fixed(seconds, 1)
                + " s. The largest packet had " + MessagePhrases.count(largestPacket.get(), "byte") + ".");
    }

    private Value json(List<Played> failures, double seconds) {
        Value failed = JsonObjectBuilder.list(
                failures,
                played -> new JsonObjectBuilder()
                        .whole("seed", played.seed)
                        .text("outcome", played.outcome.id())
                        .whole("frame", LabRunCommand.boxed(played.desyncFrame))
                        .texts("odd", played.desyncedPeers)
                        .text("path", folderOf(played.seed).toString())
                        .build());
        return new JsonObjectBuilder()
                .whole("matches", matches)
                .whole("inSync", matches - failures.size())
                .whole("passes", passes.sum())
                .whole("rollbacks", rollbacks.sum())
                .whole("reconnects", reconnects.sum())
                .whole("largestPacket", largestPacket.get())
                .real("seconds", seconds)
                .value("failures", failed)
                .build();
    }
}
