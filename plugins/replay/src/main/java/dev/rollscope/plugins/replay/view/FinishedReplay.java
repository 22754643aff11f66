package dev.rollscope.plugins.replay.view;

import dev.rollscope.plugins.replay.ReplaySession;
import dev.rollscope.plugins.replay.game.ReplayGameRunner;
import dev.rollscope.plugins.replay.result.ReplayResult;
import dev.rollscope.plugins.replay.result.ReplayResultSaver;
import dev.rollscope.plugins.replay.search.DivergingReplayRuns;
import dev.rollscope.plugins.replay.search.ReplayExperiment;
import dev.rollscope.plugins.replay.search.ReplaySearchOutcome;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.session.output.TemporaryFolder;
import dev.rollscope.ui.state.BackgroundJob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A replay that has ended with a result or with the game's failure. It holds the runs' files until it is closed. */
final class FinishedReplay implements AutoCloseable {
    private final ReplaySession session;
    private @Nullable ReplayResult result;
    private String failure = "";
    private @Nullable TemporaryFolder shown;

    private FinishedReplay(ReplaySession session) {
        this.session = session;
    }

    /** Runs the session and takes it over. If the job is cancelled, now or before its result arrives, nothing is left. */
    static FinishedReplay of(ReplaySession session, BackgroundJob.Run job, Consumer<List<ReplayExperiment>> listener) {
        FinishedReplay replay = new FinishedReplay(session);
        job.onCancel(session::cancel);
        try {
            replay.run(listener);
        } catch (UserException e) {
            replay.failure = String.valueOf(e.getMessage());
        } catch (RuntimeException | Error e) {
            replay.close();
            throw e;
        }
        // Only now, since closing must not overtake the writing of the folder.
        job.onCancel(() -> Thread.ofPlatform().daemon().start(replay::close));
        return replay;
    }

    private void run(Consumer<List<ReplayExperiment>> listener) throws UserException {
        ReplayResult found = session.run(listener);
        if (found.dependsOn().isPresent()) {
            try {
                shown = TemporaryFolder.create("rollscope-replay-");
            } catch (IOException e) {
                throw new UserException("A temporary folder cannot be made", e);
            }
            new ReplayResultSaver(runsFolder().orElseThrow(), OverwritePolicy.FORCED, ProtectedFiles.none())
                    .write(session.games(), found);
        }
        result = found;
    }

    /** Empty if the game failed. */
    Optional<ReplayResult> result() {
        return Optional.ofNullable(result);
    }

    String failure() {
        return failure;
    }

    /** The two runs that show the fault, as a folder that opens as a match. */
    Optional<Path> runsFolder() {
        return Optional.ofNullable(shown).map(folder -> folder.path().resolve("replay"));
    }

    Optional<DivergingReplayRuns> pair() {
        return result().filter(found -> found.dependsOn().isPresent())
                .flatMap(found -> found.outcome().fault())
                .map(ReplaySearchOutcome.Fault::pair);
    }

    ReplayGameRunner games() {
        return session.games();
    }

    /** Synchronised with {@link #close}, so that closing the match meanwhile does not cut the copy short. */
    synchronized void keep(Path folder, ProtectedFiles inputs) throws UserException {
        new ReplayResultSaver(folder, OverwritePolicy.never("Choose a new folder."), inputs)
                .write(session.games(), result);
    }

    @Override
    public synchronized void close() {
        session.close();
        if (shown != null) {
            shown.close();
        }
    }
}
