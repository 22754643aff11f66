package dev.rollscope.plugins.replay.search;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.plugins.replay.game.FinishedGameRun;
import dev.rollscope.plugins.replay.game.GameLaunchSettings;
import dev.rollscope.plugins.replay.game.ReplayGameRunner;
import dev.rollscope.plugins.replay.script.PeerToReproduce;
import dev.rollscope.plugins.replay.script.ReplayLoggingPlan;
import dev.rollscope.plugins.replay.script.ReplayRunPart;
import dev.rollscope.plugins.replay.script.ReplayRunSetup;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The whole search: reproduce the peers, find two runs that differ, isolate the part, and find the frame. */
public final class ReplayCauseSearch {
    /** States that every long run logs, so that a fault which the hash misses still shows. */
    private static final int CHECKPOINTS = 32;
    /** Runs of each side before a part is blamed, however many the search took. */
    private static final int MIN_RUNS_OF_EACH_SIDE = 3;
    /**
     * As far as the budget allows. Once two runs differ by chance, the rest pass for a part once in 4,096 times at
     * most.
     */
    private static final int RUNS_OF_EACH_SIDE = 7;
    /** Fewer do where each side also gives the hashes of its own peer, which no chance fault would favour. */
    private static final int RUNS_OF_A_REPRODUCED_SIDE = 5;

    private static final int MAX_RESTARTS = 3;

    private final MatchAnalysis logs;
    private final List<PeerToReproduce> peers;
    private final List<String> defaultCommand;
    private final ReplayExperimentRunner runner;
    private final PeerHashReproducer reproducer;
    private final FirstDifferingStateSearch search;
    private final FrameRange frames;
    /** Where the logs first show the desync in their hashes, or else their end. */
    private final long horizon;

    private final ReplayLoggingPlan checkpoints;

    /** {@code compare} analyses recordings as one match. The listener is called on the thread of {@link #run}. */
    public ReplayCauseSearch(
            MatchAnalysis logs,
            GameLaunchSettings settings,
            ReplayGameRunner games,
            Function<List<Recording>, MatchAnalysis> compare,
            Consumer<List<ReplayExperiment>> listener)
            throws UserException {
        this.logs = logs;
        // The odd peers first, and then those of the desync, because the experiments start from the first peer.
        List<String> odd = logs.divergence().map(Divergence::odd).orElse(List.of());
        peers = PeerToReproduce.ofMatch(logs, settings::commandFor).stream()
                .sorted(Comparator.comparing(peer -> !odd.contains(peer.name())))
                .toList();
        defaultCommand = settings.command();
        frames = peers.getFirst().setup().inputs().frames();
        horizon = logs.divergence()
                .map(divergence -> Math.clamp(
                        logs.comparison().hashFrame().orElse(divergence.frame()), frames.first(), frames.last()))
                .orElse(frames.last());
        checkpoints = ReplayLoggingPlan.sampling(new FrameRange(frames.first(), horizon), CHECKPOINTS, frames.last());
        runner = new ReplayExperimentRunner(games, compare, listener);
        reproducer = new PeerHashReproducer(runner, peers, horizon);
        search = new FirstDifferingStateSearch(runner, horizon);
    }

    public ReplaySearchOutcome run() throws UserException {
        Optional<ReplaySearchOutcome.Fault> fault = findFault(MAX_RESTARTS);
        runner.publish();
        Map<String, Boolean> reproduced = reproducer.reproduced();
        Map<String, Long> mismatches = new LinkedHashMap<>();
        for (PeerToReproduce peer : peers) {
            if (!reproduced.getOrDefault(peer.name(), true)) {
                reproducer.furthestMismatch(peer).ifPresent(frame -> mismatches.put(peer.name(), frame));
            }
        }
        return new ReplaySearchOutcome(
                fault,
                peers,
                reproduced,
                mismatches,
                odd(),
                runner.undeclaredLocal(),
                runner.varying().stream().map(PathPattern::toString).toList(),
                runner.runsOf(subject().setup().plain()).getLast(),
                runner.experiments(),
                runner.runs().size());
    }

    private Optional<ReplaySearchOutcome.Fault> findFault(int restarts) throws UserException {
        try {
            reproducer.reproduce(checkpoints);
            Optional<DivergingReplayRuns> pair = reproducedDesync();
            pair = pair.isPresent() ? pair : experiment();
            return pair.isPresent() ? Optional.of(explain(pair.get())) : Optional.empty();
        } catch (ReplayExperimentRunner.UnrepeatableException e) {
            // An address or a time in the state differs on every run, and must not hide the desync in the hashes.
            boolean reproduced = logs.comparison().hashFrame().isPresent()
                    && peers.stream().allMatch(peer -> reproducer.runOf(peer).isPresent());
            int known = runner.varying().size();
            if (restarts > 0 && logs.comparison().hashFrame().isPresent() && runner.leaveOutVarying(e.pair())) {
                Optional<ReplaySearchOutcome.Fault> other = findFault(restarts - 1);
                if (reproduced
                        || other.filter(fault ->
                                        fault.dependsOn() != ReplayRunPart.CHANCE && couldBeTheDesync(fault.pair()))
                                .isPresent()) {
                    return other;
                }
                // No part explains the desync, so what varies may be uninitialised memory that seldom reaches the hash.
                runner.compareVaryingAgain(known);
            }
            return Optional.of(new ReplaySearchOutcome.Fault(
                    withoutVarying(search.narrowByChance(e.pair())), ReplayRunPart.CHANCE, null, null, null));
        }
    }

    private DivergingReplayRuns withoutVarying(DivergingReplayRuns pair) {
        return new DivergingReplayRuns(pair.suspect().withLocal(runner.varying()), pair.reference(), pair.frame());
    }

    /** Two runs that give the hashes of two peers which desynced, the earliest to differ. */
    private Optional<DivergingReplayRuns> reproducedDesync() {
        List<String> odd = odd();
        List<FinishedGameRun> runs = peers.stream()
                .sorted(Comparator.comparing(peer -> !odd.contains(peer.name())))
                .flatMap(peer -> reproducer.runOf(peer).stream())
                .toList();
        if (logs.divergence().isEmpty() || runs.size() < 2) {
            return Optional.empty();
        }
        Optional<DivergingReplayRuns> pair = runs.stream()
                .skip(1)
                .filter(other -> other.number() != runs.getFirst().number())
                .flatMap(other -> runner.differing(runs.getFirst(), other).stream())
                .min(DivergingReplayRuns.FIRST_NOTICED.thenComparing(
                        found -> !found.reference().setup().isPlain()));
        return pair.filter(found -> found.frame() <= horizon);
    }

    private Optional<DivergingReplayRuns> experiment()
            throws UserException, ReplayExperimentRunner.UnrepeatableException {
        PeerToReproduce subject = subject();
        DeterminismExperiments experiments = new DeterminismExperiments(runner, reproducer, peers, subject);
        // On logs that agree every experiment is made, so that a test report is complete.
        Optional<DivergingReplayRuns> pair = experiments.findDifference(defaultCommand, this::couldBeTheDesync);
        OptionalLong mismatch = reproducer.furthestMismatch(subject);
        if (pair.isEmpty() && mismatch.isPresent() && runner.varying().isEmpty()) {
            // The last of these has the states to compare with those of the peer's own machine.
            experiments.repeat(Math.max(1, runner.spareRuns() - 1), checkpoints);
            long last = mismatch.getAsLong();
            experiments.repeat(
                    1,
                    ReplayLoggingPlan.sampling(new FrameRange(frames.first(), last), CHECKPOINTS, last)
                            .tracing(new FrameRange(lastHashBefore(subject, last), last)));
        }
        return pair;
    }

    private boolean couldBeTheDesync(DivergingReplayRuns pair) {
        return logs.divergence().isPresent()
                && (logs.comparison().hashFrame().isEmpty() || pair.hashFrame().isPresent());
    }

    private long lastHashBefore(PeerToReproduce logged, long frame) {
        Peer peer = logged.peer();
        return LongStream.iterate(
                        frame - 1,
                        earlier -> earlier >= Math.max(frames.first(), frame - 4 * CHECKPOINTS),
                        earlier -> earlier - 1)
                .filter(earlier -> peer.settledPass(earlier).stream().anyMatch(pass -> peer.hash(pass) != null))
                .findFirst()
                .orElse(Math.max(frames.first(), frame - 4 * CHECKPOINTS));
    }

    /** The peer that most needs explaining. */
    private PeerToReproduce subject() {
        return peers.stream()
                .filter(peer -> PeerHashReproducer.hasHashes(peer)
                        && reproducer.runOf(peer).isEmpty())
                .findFirst()
                .orElse(peers.getFirst());
    }

    private ReplaySearchOutcome.Fault explain(DivergingReplayRuns differing)
            throws UserException, ReplayExperimentRunner.UnrepeatableException {
        ReplayLoggingPlan plan = checkpoints.until(Math.max(horizon, differing.frame()));
        ReplayRunPartBisector.Isolated isolated = new ReplayRunPartBisector(runner).isolate(differing, plan);
        DivergingReplayRuns pair = withHistoryAsSuspect(isolated);
        String suspect = peerGivenBy(pair.suspect(), pair.reference());
        String reference = peerGivenBy(pair.reference(), pair.suspect());
        pair = search.narrow(pair);
        boolean reproduced =
                suspect != null && reference != null && !reproducer.reproduced().containsValue(false);
        confirm(pair, reproduced ? RUNS_OF_A_REPRODUCED_SIDE : RUNS_OF_EACH_SIDE);
        return new ReplaySearchOutcome.Fault(
                withoutVarying(pair), isolated.part(), isolated.setting(), suspect, reference);
    }

    /** The run with the rollbacks or the join is the one at fault, whichever peer it came from. */
    private static DivergingReplayRuns withHistoryAsSuspect(ReplayRunPartBisector.Isolated isolated) {
        DivergingReplayRuns pair = isolated.pair();
        ReplayRunSetup suspect = pair.suspect().setup();
        boolean reversed = (isolated.part() == ReplayRunPart.JOIN && suspect.join() == null)
                || (isolated.part() == ReplayRunPart.ROLLBACKS && !suspect.hasRollbacks());
        return reversed ? pair.reversed() : pair;
    }

    /** A peer whose hashes the run gives and the other run does not. */
    private @Nullable String peerGivenBy(FinishedGameRun run, FinishedGameRun other) {
        return peers.stream()
                .filter(peer ->
                        logs.divergence().isPresent() && reproducer.gives(run, peer) && !reproducer.gives(other, peer))
                .min(Comparator.comparing(
                        peer -> !peer.setup().player().equals(run.setup().player())))
                .map(PeerToReproduce::name)
                .orElse(null);
    }

    /** Repeats both sides, since a fault that strikes by chance may have hit just one of them so far. */
    private void confirm(DivergingReplayRuns pair, int runsOfEachSide)
            throws UserException, ReplayExperimentRunner.UnrepeatableException {
        ReplayLoggingPlan plan =
                ReplayLoggingPlan.sampling(new FrameRange(pair.frame(), pair.frame()), 1, pair.frame());
        List<ReplayGameRunner.Request> repeats = new ArrayList<>();
        for (int count = 1; count <= runsOfEachSide; count++) {
            for (FinishedGameRun side : List.of(pair.suspect(), pair.reference())) {
                if (runner.runsOf(side.setup()).size() < count
                        && (count <= MIN_RUNS_OF_EACH_SIDE || repeats.size() < runner.spareRuns())) {
                    repeats.add(ReplayExperimentRunner.request(
                            "Repeat " + (side.number() == pair.suspect().number() ? "one side" : "the other")
                                    + " to rule out chance",
                            side.setup(),
                            plan));
                }
            }
        }
        runner.run(repeats).forEach(run -> runner.report(run, ReplayExperiment.Status.DONE, "gives the same result"));
    }

    /** Two peers make no majority, but if a plain replay gives the hashes of only one, the other is in the wrong. */
    private List<String> odd() {
        List<String> logged = logs.divergence().map(Divergence::odd).orElse(List.of());
        List<PeerToReproduce> hashed =
                peers.stream().filter(PeerHashReproducer::hasHashes).toList();
        List<String> notPlain = hashed.stream()
                .filter(peer -> !reproducer.isReproducedPlainly(peer))
                .map(PeerToReproduce::name)
                .toList();
        return logs.divergence().isPresent() && logged.isEmpty() && notPlain.size() < hashed.size() ? notPlain : logged;
    }
}
