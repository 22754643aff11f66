package dev.rollscope.plugins.replay;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.plugins.replay.game.GameLaunchSettings;
import dev.rollscope.plugins.replay.game.ReplayGameRunner;
import dev.rollscope.plugins.replay.result.ReplayResult;
import dev.rollscope.plugins.replay.search.ReplayCauseSearch;
import dev.rollscope.plugins.replay.search.ReplayExperiment;
import dev.rollscope.plugins.replay.search.ReplaySearchOutcome;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One replay of a match, for the command and the window. Its result reads the runs' logs until it is closed. */
public final class ReplaySession implements AutoCloseable {
    private final Workbench workbench;
    private final MatchAnalysis logs;
    private final GameLaunchSettings settings;
    private final ReplayGameRunner games;

    /** {@code layouts} are the layout files that were opened with the logs, which also serve the runs. */
    public ReplaySession(Workbench workbench, MatchAnalysis logs, List<Path> layouts, GameLaunchSettings settings)
            throws UserException {
        for (String peer : settings.peerCommands().keySet()) {
            if (logs.match().peer(peer).isEmpty()) {
                throw new UserException("A command is given for " + peer + ", but the peers are "
                        + MessagePhrases.list(logs.match().peerNames()) + ".");
            }
        }
        if (logs.match().peers().isEmpty()) {
            throw new UserException("The logs hold no peer to replay.");
        }
        if (Stream.of(Feature.INPUTS, Feature.ARRIVALS, Feature.HASHES).noneMatch(logs.match()::anyHolds)) {
            Recording log = logs.match().peers().getFirst().recording();
            throw new UserException(log.origin().file() + " holds neither inputs nor hashes when read as "
                    + log.format().name() + ", so there is no match to replay.");
        }
        this.workbench = workbench.withAssignments(List.of());
        this.logs = logs;
        this.settings = settings;
        RecordingHeader.Builder header = logs.match().peers().getFirst().recording().header().toBuilder();
        header.local = logs.match().local();
        games = new ReplayGameRunner(
                this.workbench, settings, layouts, logs.match().ignored(), header.build());
    }

    /**
     * Runs the experiments, and gives the listener the list of them each time that it changes. Call it once.
     *
     * @throws UserException if the game cannot be started, crashes, hangs or writes a damaged log
     * @throws CancellationException after {@link #cancel}
     */
    public ReplayResult run(Consumer<List<ReplayExperiment>> listener) throws UserException {
        ReplaySearchOutcome outcome =
                new ReplayCauseSearch(logs, settings, games, runs -> analyse(runs, false), listener).run();
        return ReplayResult.of(outcome, logs, runs -> analyse(runs, true));
    }

    private MatchAnalysis analyse(List<Recording> runs, boolean withRules) {
        return workbench
                .analyser(logs.match().ignored(), games::checkCancelled)
                .analyse(runs, List.of(), withRules)
                .getFirst();
    }

    public ReplayGameRunner games() {
        return games;
    }

    /** Ends the running games. Safe from any thread. */
    public void cancel() {
        games.cancel();
    }

    @Override
    public void close() {
        games.close();
    }
}
