package dev.rollscope.lab.match;

import dev.rollscope.api.UserException;
import dev.rollscope.api.output.OutputBatch;
import dev.rollscope.api.output.OutputFile;
import dev.rollscope.recorder.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Plays matches on the emulator. It keeps no state, so any number may run at once. */
public final class Lab {
    private Lab() {}

    /** Without logs. The match is the same as with them. */
    public static MatchResult play(MatchSettings settings, Progress progress) {
        return new EmulatedMatch(new Setup(settings), Map.of()).play(progress);
    }

    /** Into a folder that has no logs yet. */
    public static MatchResult record(MatchSettings settings, Path folder, Progress progress) throws UserException {
        return record(settings, LogFolder.withoutLogs(folder), progress);
    }

    /** Writes each peer's log. A match that fails or is cancelled leaves the folder as it was. */
    public static MatchResult record(MatchSettings settings, LogFolder logs, Progress progress) throws UserException {
        Setup setup = new Setup(settings);
        try (OutputBatch batch = new OutputBatch()) {
            MatchResult result = record(setup, logs, batch, setup.peers(), new HashMap<>(), progress);
            logs.removeOthers(setup, batch);
            batch.publish();
            return result;
        } catch (IOException e) {
            throw logs.failure(e);
        }
    }

    /** Opens one more log at each level, so that all are closed whichever fails. */
    private static MatchResult record(
            Setup setup,
            LogFolder logs,
            OutputBatch batch,
            List<Integer> unopened,
            Map<Integer, Recorder> recorders,
            Progress progress)
            throws IOException, UserException {
        if (unopened.isEmpty()) {
            return new EmulatedMatch(setup, recorders).play(progress);
        }
        OutputFile log = logs.logOf(setup, unopened.getFirst()).orElse(null);
        try (Recorder recorder = log == null
                ? null
                : LogFolder.recorder(batch.open(log), setup.settings().log())) {
            if (recorder != null) {
                recorders.put(unopened.getFirst(), recorder);
            }
            return record(setup, logs, batch, unopened.subList(1, unopened.size()), recorders, progress);
        }
    }
}
