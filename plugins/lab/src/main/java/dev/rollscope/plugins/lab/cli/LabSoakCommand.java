package dev.rollscope.plugins.lab.cli;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.lab.match.LabLogFolder;
import dev.rollscope.plugins.lab.match.LabMatchResult.Outcome;
import dev.rollscope.plugins.lab.match.LabMatchRunner;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.SoakTestRun;
import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "soak",
        abbreviateSynopsis = true,
        description =
                "Plays many matches on consecutive seeds, keeps the logs of those that desync, and exits as diff does.")
final class LabSoakCommand implements Command {
    private static final int THREE_MINUTES = 3600;
    private static final long NOTE_NANOS = 10_000_000_000L;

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
        MatchSettings settings = MatchSettings.DEFAULT.withUserChanges(changes -> {
            changes.frames = THREE_MINUTES;
            match.apply(changes);
            recording.apply(changes);
        });
        checkFolders(settings);
        long began = System.nanoTime();
        SoakTestRun soak =
                LabOptionParser.checked(() -> SoakTestRun.play(settings, matches, everyFewSeconds(terminal)));
        double seconds = (System.nanoTime() - began) / 1e9;
        for (SoakTestRun.Match played : soak.matches()) {
            if (keepAll || played.outcome() != Outcome.IN_SYNC) {
                MatchSettings again = settings.with(replay -> replay.seed = played.seed());
                LabMatchRunner.record(again, recording.claim(folderOf(played.seed())), LabProgressListener.NONE);
                if (!json && played.outcome() != Outcome.IN_SYNC) {
                    terminal.line(folderOf(played.seed()) + ": " + describe(played));
                    terminal.flush();
                }
            }
        }
        if (json) {
            JsonPrettyPrinter.print(json(soak, seconds), terminal);
        } else {
            print(soak, seconds, terminal);
        }
        if (!soak.withOutcome(Outcome.DESYNC).isEmpty()) {
            return ExitCode.DESYNC;
        }
        return soak.withOutcome(Outcome.UNFINISHED).isEmpty() ? ExitCode.OK : ExitCode.INCONCLUSIVE;
    }

    private LabProgressListener everyFewSeconds(Terminal terminal) {
        AtomicLong due = new AtomicLong(System.nanoTime() + NOTE_NANOS);
        return fraction -> {
            long was = due.get();
            if (System.nanoTime() > was && due.compareAndSet(was, System.nanoTime() + NOTE_NANOS)) {
                terminal.note("Played " + NumberFormatter.whole(Math.round(fraction * matches)) + " of "
                        + NumberFormatter.whole(matches) + "...");
            }
        };
    }

    /** Checked before playing, so that hours of matches do not end in a refusal to write. */
    private void checkFolders(MatchSettings settings) throws UserException {
        LabLogFolder.checkIsFolder(folder);
        for (int index = 0; index < Math.min(matches, SoakTestRun.MAX_MATCHES); index++) {
            if (Files.exists(folderOf(settings.seed() + index))) {
                recording.claim(folderOf(settings.seed() + index));
            }
        }
    }

    private Path folderOf(long seed) {
        return folder.resolve(String.format(Locale.ROOT, "seed-%04d", seed));
    }

    private static String describe(SoakTestRun.Match played) {
        return played.outcome() == Outcome.DESYNC
                ? LabRunCommand.desync(played.desyncFrame(), played.desyncedPeers())
                : "Some client never got to the end.";
    }

    private static void print(SoakTestRun soak, double seconds, Terminal terminal) {
        int inSync = soak.withOutcome(Outcome.IN_SYNC).size();
        terminal.line(
                inSync == soak.matches().size() ? Terminal.Tone.GOOD : Terminal.Tone.BAD,
                NumberFormatter.whole(inSync) + " of "
                        + NumberFormatter.whole(soak.matches().size())
                        + " matches ended with equal snapshots on every peer; "
                        + NumberFormatter.whole(soak.withOutcome(Outcome.DESYNC).size()) + " desynced and "
                        + NumberFormatter.whole(
                                soak.withOutcome(Outcome.UNFINISHED).size()) + " did not finish.");
        terminal.line(Wording.count(soak.sum(SoakTestRun.Match::passes), "pass") + ", "
                + Wording.count(soak.sum(SoakTestRun.Match::rollbacks), "rollback") + " and "
                + Wording.count(soak.sum(SoakTestRun.Match::reconnects), "reconnect")
                + " in " + NumberFormatter.fixed(seconds, 1) + " s. The largest packet had "
                + Wording.count(largestPacket(soak), "byte") + ".");
    }

    private static long largestPacket(SoakTestRun soak) {
        return soak.matches().stream()
                .mapToLong(SoakTestRun.Match::largestPacket)
                .max()
                .orElseThrow();
    }

    private Value json(SoakTestRun soak, double seconds) {
        List<SoakTestRun.Match> failures = soak.matches().stream()
                .filter(played -> played.outcome() != Outcome.IN_SYNC)
                .toList();
        return new JsonObjectBuilder()
                .whole("matches", soak.matches().size())
                .whole("inSync", soak.withOutcome(Outcome.IN_SYNC).size())
                .whole("passes", soak.sum(SoakTestRun.Match::passes))
                .whole("rollbacks", soak.sum(SoakTestRun.Match::rollbacks))
                .whole("reconnects", soak.sum(SoakTestRun.Match::reconnects))
                .whole("largestPacket", largestPacket(soak))
                .real("seconds", seconds)
                .value(
                        "failures",
                        JsonObjectBuilder.list(
                                failures,
                                played -> new JsonObjectBuilder()
                                        .whole("seed", played.seed())
                                        .text("outcome", played.outcome().id())
                                        .whole("frame", LabRunCommand.boxed(played.desyncFrame()))
                                        .texts("odd", played.desyncedPeers())
                                        .text("path", folderOf(played.seed()).toString())
                                        .build()))
                .build();
    }
}
