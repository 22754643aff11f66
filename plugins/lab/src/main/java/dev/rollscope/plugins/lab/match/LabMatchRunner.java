package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.recorder.Recorder;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OutputFileBatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Plays matches on the emulator. It keeps no state, so any number may run at once. */
public final class LabMatchRunner {
    private LabMatchRunner() {}

    /** Without logs. The match is the same as with them. */
    public static LabMatchResult play(MatchSettings settings, LabProgressListener progress) {
        return new VirtualClockMatch(new LabMatchSetup(settings), Map.of()).play(progress);
    }

    /** Into a folder that has no logs yet. */
    public static LabMatchResult record(MatchSettings settings, Path folder, LabProgressListener progress)
            throws UserException {
        return record(settings, LabLogFolder.withoutLogs(folder), progress);
    }

    /** Writes each peer's log. A match that fails or is cancelled leaves the folder as it was. */
    public static LabMatchResult record(MatchSettings settings, LabLogFolder logs, LabProgressListener progress)
            throws UserException {
        LabMatchSetup setup = new LabMatchSetup(settings);
        try (OutputFileBatch batch = new OutputFileBatch()) {
            LabMatchResult result = record(setup, logs, batch, setup.peers(), new HashMap<>(), progress);
            logs.removeOthers(setup, batch);
            batch.publish();
            return result;
        } catch (IOException e) {
            throw logs.failure(e);
        }
    }

    /** Opens one more log at each level, so that all are closed whichever fails. */
    private static LabMatchResult record(
            LabMatchSetup setup,
            LabLogFolder logs,
            OutputFileBatch batch,
            List<Integer> unopened,
            Map<Integer, Recorder> recorders,
            LabProgressListener progress)
            throws IOException, UserException {
        if (unopened.isEmpty()) {
            return new VirtualClockMatch(setup, recorders).play(progress);
        }
        OutputFile log = logs.logOf(setup, unopened.getFirst()).orElse(null);
        try (Recorder recorder = log == null
                ? null
                : LabLogFolder.recorder(batch.open(log), setup.settings().log())) {
            if (recorder != null) {
                recorders.put(unopened.getFirst(), recorder);
            }
            return record(setup, logs, batch, unopened.subList(1, unopened.size()), recorders, progress);
        }
    }
}
