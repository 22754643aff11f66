package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.plugins.lab.network.NetworkEmulator;
import dev.rollscope.recorder.Recorder;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OutputFileBatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Plays matches on the emulator. It keeps no state, so any number may run at once. */
public final class LabMatchRunner {
    private static final int REPORT_EVERY_FRAMES = 64;

    private LabMatchRunner() {}

    /** Plays without writing logs, which does not change the match. */
    public static LabMatchResult play(LabMatchSettings settings, LabProgressListener progress) {
        return play(new LabMatchSetup(settings), Map.of(), progress);
    }

    /** Records into a folder that has no logs yet. */
    public static LabMatchResult record(LabMatchSettings settings, Path folder, LabProgressListener progress)
            throws UserException {
        return record(settings, LabLogFolder.withoutLogs(folder), progress);
    }

    /** Writes each peer's log. A match that fails or is cancelled leaves the folder as it was. */
    public static LabMatchResult record(LabMatchSettings settings, LabLogFolder logs, LabProgressListener progress)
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

    /** Recurses to open each log in its own try block, so that all are closed whichever one fails. */
    private static LabMatchResult record(
            LabMatchSetup setup,
            LabLogFolder logs,
            OutputFileBatch batch,
            List<Integer> unopened,
            Map<Integer, Recorder> recorders,
            LabProgressListener progress)
            throws IOException, UserException {
        if (unopened.isEmpty()) {
            return play(setup, recorders, progress);
        }
        OutputFile log = logs.logOf(setup, unopened.getFirst()).orElse(null);
        var logging = setup.settings().log();
        try (Recorder recorder = log == null ? null : LabLogFolder.recorder(batch.open(log), logging)) {
            if (recorder != null) {
                recorders.put(unopened.getFirst(), recorder);
            }
            return record(setup, logs, batch, unopened.subList(1, unopened.size()), recorders, progress);
        }
    }

    /** Runs every peer on this thread. The virtual clock jumps from one event to the next. */
    private static LabMatchResult play(
            LabMatchSetup setup, Map<Integer, Recorder> recorders, LabProgressListener progress) {
        LabMatchSettings settings = setup.settings();
        NetworkEmulator emulator = setup.newEmulator();
        LabPeerHarness[] peers = setup.peers().stream()
                .map(peer -> new LabPeerHarness(setup, peer, emulator, recorders.get(peer)))
                .toArray(LabPeerHarness[]::new);
        NetworkEmulator.Receiver receiver =
                (now, player, up, data, length) -> peers[up ? 0 : player + 1].receive(now, data, length);
        long[] due = new long[peers.length];
        long timeout = setup.timeoutMicros();
        long nextReport = 0;
        for (long now = 0; now < timeout && !allFinished(peers); ) {
            emulator.deliver(now, receiver);
            long next = Long.MAX_VALUE;
            for (int at = 0; at < peers.length; at++) {
                due[at] = due[at] <= now ? peers[at].update(now) : due[at];
                next = Math.min(next, due[at]);
            }
            if (now >= nextReport) {
                nextReport = now + REPORT_EVERY_FRAMES * settings.netcode().tickMicros();
                progress.report(Math.max(0.0, peers[0].peer().frame()) / settings.frames());
            }
            now = Math.min(next, emulator.nextArrival());
        }
        progress.report(1);
        return new LabMatchResult(
                settings, Stream.of(peers).map(LabPeerHarness::finish).toList());
    }

    /** A loop, since a stream would allocate on every event. */
    private static boolean allFinished(LabPeerHarness[] peers) {
        for (LabPeerHarness harness : peers) {
            if (!harness.peer().finished()) {
                return false;
            }
        }
        return true;
    }
}
