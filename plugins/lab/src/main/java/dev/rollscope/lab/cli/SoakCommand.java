package dev.rollscope.lab.cli;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.Fields;
import dev.rollscope.api.cli.JsonLayout;
import dev.rollscope.lab.match.Lab;
import dev.rollscope.lab.match.LogFolder;
import dev.rollscope.lab.match.MatchResult.Outcome;
import dev.rollscope.lab.match.MatchSettings;
import dev.rollscope.lab.match.Progress;
import dev.rollscope.lab.match.Soak;
import dev.rollscope.model.value.Value;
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
final class SoakCommand implements Command {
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
    MatchOptions match = new MatchOptions();

    @Mixin
    RecordingOptions recording = new RecordingOptions();

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public String name() {
        return "soak";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        MatchSettings settings =
                match.applyTo(MatchSettings.DEFAULT.with(base -> base.frames = THREE_MINUTES), recording::apply);
        checkFolders(settings);
        long began = System.nanoTime();
        Soak soak = Given.checked(() -> Soak.play(settings, matches, everyFewSeconds(terminal)));
        double seconds = (System.nanoTime() - began) / 1e9;
        for (Soak.Match played : soak.matches()) {
            if (keepAll || played.outcome() != Outcome.IN_SYNC) {
                MatchSettings again = settings.with(replay -> replay.seed = played.seed());
                Lab.record(again, recording.claim(folderOf(played.seed())), Progress.NONE);
                if (!json && played.outcome() != Outcome.IN_SYNC) {
                    terminal.line(folderOf(played.seed()) + ": " + describe(played));
                    terminal.flush();
                }
            }
        }
        if (json) {
            JsonLayout.print(json(soak, seconds), terminal);
        } else {
            print(soak, seconds, terminal);
        }
        if (!soak.ending(Outcome.DESYNC).isEmpty()) {
            return ExitCode.DESYNC;
        }
        return soak.ending(Outcome.UNFINISHED).isEmpty() ? ExitCode.OK : ExitCode.INCONCLUSIVE;
    }

    private Progress everyFewSeconds(Terminal terminal) {
        AtomicLong due = new AtomicLong(System.nanoTime() + NOTE_NANOS);
        return fraction -> {
            long was = due.get();
            if (System.nanoTime() > was && due.compareAndSet(was, System.nanoTime() + NOTE_NANOS)) {
                terminal.note("Played " + Words.number(Math.round(fraction * matches)) + " of " + Words.number(matches)
                        + "...");
            }
            return true;
        };
    }

    /** Before playing, so that a night's work does not end in a refusal. */
    private void checkFolders(MatchSettings settings) throws UserException {
        LogFolder.checkIsFolder(folder);
        for (int index = 0; index < Math.min(matches, Soak.MOST_MATCHES); index++) {
            if (Files.exists(folderOf(settings.seed() + index))) {
                recording.claim(folderOf(settings.seed() + index));
            }
        }
    }

    private Path folderOf(long seed) {
        return folder.resolve(String.format(Locale.ROOT, "seed-%04d", seed));
    }

    private static String describe(Soak.Match played) {
        return played.outcome() == Outcome.DESYNC
                ? RunReport.desync(played.desyncFrame(), played.oddPeers())
                : "Some client never got to the end.";
    }

    private static void print(Soak soak, double seconds, Terminal terminal) {
        int inSync = soak.ending(Outcome.IN_SYNC).size();
        terminal.line(
                inSync == soak.matches().size() ? Terminal.Tone.GOOD : Terminal.Tone.BAD,
                Words.number(inSync) + " of " + Words.number(soak.matches().size())
                        + " matches ended with equal snapshots on every peer; "
                        + Words.number(soak.ending(Outcome.DESYNC).size()) + " desynced and "
                        + Words.number(soak.ending(Outcome.UNFINISHED).size()) + " did not finish.");
        terminal.line(Words.count(soak.sum(Soak.Match::passes), "pass") + ", "
                + Words.count(soak.sum(Soak.Match::rollbacks), "rollback") + " and "
                + Words.count(soak.sum(Soak.Match::reconnects), "reconnect")
                + String.format(Locale.ROOT, " in %.1f s.", seconds) + " The largest packet had "
                + Words.count(largestPacket(soak), "byte") + ".");
    }

    private static long largestPacket(Soak soak) {
        return soak.matches().stream()
                .mapToLong(Soak.Match::largestPacket)
                .max()
                .orElseThrow();
    }

    private Value json(Soak soak, double seconds) {
        List<Soak.Match> failures = soak.matches().stream()
                .filter(played -> played.outcome() != Outcome.IN_SYNC)
                .toList();
        return new Fields()
                .whole("matches", soak.matches().size())
                .whole("inSync", soak.ending(Outcome.IN_SYNC).size())
                .whole("passes", soak.sum(Soak.Match::passes))
                .whole("rollbacks", soak.sum(Soak.Match::rollbacks))
                .whole("reconnects", soak.sum(Soak.Match::reconnects))
                .whole("largestPacket", largestPacket(soak))
                .real("seconds", seconds)
                .value(
                        "failures",
                        Fields.list(
                                failures,
                                played -> new Fields()
                                        .whole("seed", played.seed())
                                        .text("outcome", played.outcome().id())
                                        .whole("frame", RunReport.boxed(played.desyncFrame()))
                                        .texts("odd", played.oddPeers())
                                        .text("path", folderOf(played.seed()).toString())
                                        .build()))
                .build();
    }
}
