package dev.rollscope.plugins.replay.search;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.replay.game.FinishedGameRun;
import dev.rollscope.plugins.replay.game.ReplayGameRunner;
import dev.rollscope.plugins.replay.script.OptionalDriverCommand;
import dev.rollscope.plugins.replay.script.PeerToReproduce;
import dev.rollscope.plugins.replay.script.ReplayLoggingPlan;
import dev.rollscope.plugins.replay.script.ReplayRollbackSchedule;
import dev.rollscope.plugins.replay.script.ReplayRunSetup;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Varies one part of a plain run at a time, in search of any run that gives another result. */
final class DeterminismExperiments {
    private static final int JOINS = 3;

    private final ReplayExperimentRunner runner;
    private final PeerHashReproducer reproducer;
    private final List<PeerToReproduce> peers;
    private final FinishedGameRun baseline;
    private final ReplayLoggingPlan plan;
    private final String name;

    /** {@code subject} is the peer whose plain run is varied. */
    DeterminismExperiments(
            ReplayExperimentRunner runner,
            PeerHashReproducer reproducer,
            List<PeerToReproduce> peers,
            PeerToReproduce subject) {
        this.runner = runner;
        this.reproducer = reproducer;
        this.peers = peers;
        baseline = runner.runsOf(subject.setup().plain()).getFirst();
        plan = baseline.plan();
        name = subject.name();
    }

    /** Stops at a difference that is {@code enough}. If none is, it tries everything and returns the first. */
    Optional<DivergingReplayRuns> findDifference(List<String> defaultCommand, Predicate<DivergingReplayRuns> enough)
            throws UserException, ReplayExperimentRunner.UnrepeatableException {
        List<DivergingReplayRuns> found = new ArrayList<>();
        for (FinishedGameRun run : runner.runs()) {
            if (run.number() != baseline.number()) {
                runner.differing(run, baseline).ifPresent(pair -> {
                    found.add(pair);
                    runner.reportDifference(pair, "the plain replay of " + name);
                });
            }
        }
        List<ReplayGameRunner.Request> first =
                new ArrayList<>(List.of(request("Replay " + name + " again", baseline.setup())));
        if (found.stream().noneMatch(enough)) {
            first.addAll(otherPlayersAndBuilds(defaultCommand));
            first.addAll(rollbacks());
        }
        found.addAll(tryEach(first));
        if (found.stream().noneMatch(enough)) {
            found.addAll(tryEach(joins()));
        }
        return found.stream().filter(enough).findFirst().or(() -> found.stream().findFirst());
    }

    /** For a fault that strikes on only some runs. A run that differs from an earlier one throws. */
    void repeat(int times, ReplayLoggingPlan detail)
            throws UserException, ReplayExperimentRunner.UnrepeatableException {
        for (int left = times; left > 0; left -= 2) {
            tryEach(Collections.nCopies(
                    Math.min(2, left),
                    ReplayExperimentRunner.request("Replay " + name + " again", baseline.setup(), detail)));
        }
    }

    private List<DivergingReplayRuns> tryEach(List<ReplayGameRunner.Request> requests)
            throws UserException, ReplayExperimentRunner.UnrepeatableException {
        List<DivergingReplayRuns> found = new ArrayList<>();
        for (FinishedGameRun run : runner.run(requests)) {
            Optional<DivergingReplayRuns> pair = runner.differing(run, baseline);
            pair.ifPresentOrElse(
                    differing -> runner.reportDifference(differing, "the plain replay of " + name),
                    () -> runner.report(run, ReplayExperiment.Status.SAME, "gives the same result"));
            pair.ifPresent(found::add);
        }
        return found;
    }

    /** The logged peers have been run already. This adds the players and the build that none of them has. */
    private List<ReplayGameRunner.Request> otherPlayersAndBuilds(List<String> defaultCommand) {
        ReplayRunSetup setup = baseline.setup();
        List<ReplayGameRunner.Request> requests = new ArrayList<>();
        // Several peers whose headers name no players have been run as each other by their names.
        boolean byPlayer = (peers.size() == 1 && setup.inputs().players().size() > 1)
                || peers.stream().anyMatch(peer -> !playersOf(peer).isEmpty());
        for (String player : byPlayer ? setup.inputs().players() : Set.<String>of()) {
            if (peers.stream().noneMatch(peer -> playersOf(peer).contains(player))) {
                Value players = PeerToReproduce.playerList(
                        List.of(player), setup.player().players());
                requests.add(request(
                        "Replay as player " + player,
                        setup.withPlayer(new ReplayRunSetup.LocalPlayers("player " + player, players))));
            }
        }
        if (peers.stream().noneMatch(peer -> peer.setup().command().equals(defaultCommand))) {
            requests.add(request("Replay " + name + " on the default build", setup.withCommand(defaultCommand)));
        }
        return requests;
    }

    private static List<String> playersOf(PeerToReproduce peer) {
        return peer.peer().recording().header().localPlayers();
    }

    private List<ReplayGameRunner.Request> rollbacks() {
        List<ReplayGameRunner.Request> requests = new ArrayList<>();
        // A hash that misses the fault lets a plain run pass for the peer, so its logged history may be untried.
        for (PeerToReproduce peer : peers.subList(0, Math.min(2, peers.size()))) {
            ReplayRunSetup logged = reproducer.supportedSetup(peer);
            if (runner.runsOf(logged).isEmpty()) {
                requests.add(request(PeerHashReproducer.title(peer, logged), logged));
            }
        }
        String title = "Replay " + name + " with a rollback on every frame";
        ReplayRunSetup forced = baseline.setup().withRollbacks(ReplayRollbackSchedule.EVERY_FRAME);
        if (runner.canRun(forced)) {
            requests.add(request(title, forced));
        } else {
            runner.leaveOut(title, OptionalDriverCommand.FOR_ROLLBACKS);
        }
        return requests;
    }

    private List<ReplayGameRunner.Request> joins() {
        FrameRange frames = baseline.setup().inputs().frames();
        List<ReplayGameRunner.Request> requests = LongStream.rangeClosed(1, JOINS)
                .map(nth -> frames.first() + (frames.length() - 1) * nth / (JOINS + 1))
                // Off round numbers, on which a timer that is not sent may happen to be zero.
                .map(frame -> frame | 1)
                .filter(frame -> frame < frames.last())
                .distinct()
                .mapToObj(frame -> request(
                        "Join as " + name + " after frame " + frame,
                        baseline.setup()
                                .withJoin(new ReplayRunSetup.Join(frame, OptionalLong.empty(), baseline.setup()))))
                .toList();
        if (requests.stream().allMatch(request -> runner.canRun(request.setup()))) {
            return requests;
        }
        runner.leaveOut("Join as " + name + " at several frames", OptionalDriverCommand.FOR_JOINING);
        return List.of();
    }

    private ReplayGameRunner.Request request(String title, ReplayRunSetup setup) {
        return ReplayExperimentRunner.request(title, setup, plan);
    }
}
