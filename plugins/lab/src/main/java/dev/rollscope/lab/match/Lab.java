package dev.rollscope.lab.match;

import dev.rollscope.recorder.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;

/** Plays matches on the emulator. It keeps no state, so any number may run at once. */
public final class Lab {
    private Lab() {}

    /** Without logs. The match is the same as with them. */
    public static MatchResult play(MatchSettings settings, Progress progress) {
        return new EmulatedMatch(new Setup(settings), Map.of()).play(progress);
    }

    /**
     * Writes each peer's log into a folder, which is made if need be. A match that fails or is cancelled leaves none.
     *
     * @throws java.nio.file.FileAlreadyExistsException if the folder has {@link LogFolder#labLogs} already
     */
    public static MatchResult record(MatchSettings settings, Path folder, Progress progress) throws IOException {
        Setup setup = new Setup(settings);
        LogFolder logs = new LogFolder(folder);
        logs.prepare();
        try {
            return record(setup, logs, setup.peers(), new HashMap<>(), progress);
        } catch (IOException | CancellationException e) {
            logs.deleteLabLogs();
            throw e;
        }
    }

    /** Opens one more log at each level, so that all are closed whichever fails. */
    private static MatchResult record(
            Setup setup, LogFolder logs, List<Integer> unopened, Map<Integer, Recorder> recorders, Progress progress)
            throws IOException {
        if (unopened.isEmpty()) {
            return new EmulatedMatch(setup, recorders).play(progress);
        }
        try (Recorder recorder = logs.open(setup, unopened.getFirst()).orElse(null)) {
            if (recorder != null) {
                recorders.put(unopened.getFirst(), recorder);
            }
            return record(setup, logs, unopened.subList(1, unopened.size()), recorders, progress);
        }
    }
}
