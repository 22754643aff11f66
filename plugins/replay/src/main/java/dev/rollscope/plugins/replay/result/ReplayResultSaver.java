package dev.rollscope.plugins.replay.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.plugins.replay.game.FinishedGameRun;
import dev.rollscope.plugins.replay.game.ReplayGameRunner;
import dev.rollscope.plugins.replay.script.OptionalDriverCommand;
import dev.rollscope.plugins.replay.script.ReplayScript;
import dev.rollscope.plugins.replay.search.DivergingReplayRuns;
import dev.rollscope.plugins.replay.search.ReplaySearchOutcome;
import dev.rollscope.session.NativeLogConverter;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OutputFileBatch;
import dev.rollscope.session.output.OutputFileKind;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.output.ProtectedFiles;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a replay's scripts and logs in a folder that opens as a match. File names are fixed, never taken from a log. */
public final class ReplayResultSaver {
    public static final String SUSPECT_SCRIPT = "suspect.script";
    public static final String SUSPECT_LOG = "suspect.jsonl";
    public static final String BREAK_SCRIPT = "break.script";
    private static final String REFERENCE_SCRIPT = "reference.script";
    private static final String REFERENCE_LOG = "reference.jsonl";
    /** Hidden, so that opening the folder passes over the other runs' logs. */
    private static final String RUNS = ".runs";

    private static final List<String> NAMED =
            List.of(SUSPECT_SCRIPT, SUSPECT_LOG, BREAK_SCRIPT, REFERENCE_SCRIPT, REFERENCE_LOG);
    private static final Pattern RUN_FILE = Pattern.compile("run-\\d+(\\.script|\\.jsonl|-frame--?\\d+\\.snapshot)");
    private static final OutputFileKind KIND =
            new OutputFileKind("a replay's file", true, ReplayResultSaver::isKeptFile);

    private final Path folder;
    private final OverwritePolicy overwrite;
    private final ProtectedFiles inputs;
    /** The files that are there already or may be written. Those that are not written are removed. */
    private final Map<Path, OutputFile> claimed = new LinkedHashMap<>();

    /** Checks, and writes nothing yet. */
    public ReplayResultSaver(Path folder, OverwritePolicy overwrite, ProtectedFiles inputs) throws UserException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new UserException(folder + " is a file, and a replay is kept in a folder. Choose another name.");
        }
        this.folder = folder;
        this.overwrite = overwrite;
        this.inputs = inputs;
        for (String name : NAMED) {
            claim(folder.resolve(name));
        }
        for (String name :
                Objects.requireNonNullElse(folder.resolve(RUNS).toFile().list(), new String[0])) {
            if (RUN_FILE.matcher(name).matches()) {
                claim(folder.resolve(RUNS).resolve(name));
            }
        }
    }

    private static boolean isKeptFile(Path file) {
        return RUN_FILE.matcher(String.valueOf(file.getFileName())).matches()
                || Files.exists(file.resolveSibling(RUNS).resolve("run-1.script"));
    }

    private OutputFile claim(Path file) throws UserException {
        OutputFile output = claimed.get(file);
        output = output != null ? output : OutputFile.claim(file, KIND, overwrite, inputs);
        claimed.put(file, output);
        return output;
    }

    /** Without a result, as after a game that failed, it keeps only the runs. */
    public void write(ReplayGameRunner games, @Nullable ReplayResult result) throws UserException {
        Map<Path, OutputFile.Content> files = new LinkedHashMap<>();
        Path runs = folder.resolve(RUNS);
        for (ReplayGameRunner.RunFiles run : games.started()) {
            files.put(runs.resolve("run-" + run.number() + ".script"), script(run, run.options()));
            Stream.concat(Stream.of(run.log()), run.options().exports().values().stream())
                    .filter(Files::isRegularFile)
                    .forEach(file -> files.put(runs.resolve(file.getFileName()), out -> Files.copy(file, out)));
        }
        if (result != null) {
            addPair(files, games, result);
        }
        try (OutputFileBatch batch = new OutputFileBatch()) {
            for (Map.Entry<Path, OutputFile.Content> file : files.entrySet()) {
                batch.write(claim(file.getKey()), file.getValue());
            }
            for (Map.Entry<Path, OutputFile> earlier : claimed.entrySet()) {
                if (!files.containsKey(earlier.getKey())) {
                    batch.removeIfOwn(earlier.getValue(), KIND.signature());
                }
            }
            batch.publish();
        }
    }

    private void addPair(Map<Path, OutputFile.Content> files, ReplayGameRunner games, ReplayResult result) {
        Optional<DivergingReplayRuns> pair = result.outcome().fault().map(ReplaySearchOutcome.Fault::pair);
        FinishedGameRun suspect =
                pair.map(DivergingReplayRuns::suspect).orElse(result.outcome().plainRun());
        ReplayGameRunner.RunFiles run = games.started().get(suspect.number() - 1);
        files.put(folder.resolve(SUSPECT_SCRIPT), script(run, run.options()));
        files.put(folder.resolve(SUSPECT_LOG), log(result, suspect));
        pair.ifPresent(both -> {
            ReplayGameRunner.RunFiles reference =
                    games.started().get(both.reference().number() - 1);
            files.put(folder.resolve(REFERENCE_SCRIPT), script(reference, reference.options()));
            files.put(folder.resolve(REFERENCE_LOG), log(result, both.reference()));
            if (games.has(suspect.setup().command(), Set.of(OptionalDriverCommand.BREAK))) {
                files.put(
                        folder.resolve(BREAK_SCRIPT), script(run, run.options().breakingBefore(both.frame())));
            }
        });
    }

    private OutputFile.Content script(ReplayGameRunner.RunFiles run, ReplayScript.Options options) {
        return out ->
                run.script().write(out, options.movedTo(folder.resolve(RUNS).toAbsolutePath()));
    }

    private static OutputFile.Content log(ReplayResult result, FinishedGameRun run) {
        Match match = result.runs().match();
        Peer peer = match.peers().stream()
                .filter(each -> each.recording().origin().fileIndex() == run.number())
                .findFirst()
                .orElseThrow();
        return out -> {
            Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
            NativeLogConverter.write(match, peer, text);
            text.flush();
        };
    }
}
